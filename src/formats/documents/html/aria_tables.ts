// Rebuilds a table that is made of roles as a real one, so that all later steps know one kind.
import { contains, type Element, isHidden, isText, type Node, textOf } from "./tree.ts";

const isRow = ({ attrs }: Element) => attrs.role === "row";
const isField = ({ attrs }: Element) => /^((grid)?cell|(column|row)header)$/.test(attrs.role ?? "");

export function isAriaTable(element: Element): boolean {
  return /^(table|(tree)?grid)$/.test(element.attrs.role ?? "") && element.tag !== "table" &&
    contains(element, isRow) && !contains(element, ({ tag }) => tag === "table");
}

export function asTable(table: Element): Element {
  const parts = partsOf(table, isRow).map((part) =>
    !isText(part) && isRow(part) ? asRow(part) : make("caption", {}, [part])
  );
  return Object.assign(make("table", table.attrs, parts), { parent: table.parent });
}

function asRow(row: Element): Element {
  const { href, ...attrs } = row.attrs;
  const fields = partsOf(row, isField).map((part, column) => {
    const { role = "", "aria-colspan": colspan = "1", "aria-rowspan": rowspan = "1" } = isText(part) ? {} : part.attrs;
    const content = href && !column ? make("a", { href }, [part]) : part;
    return make(role.endsWith("header") ? "th" : "td", { colspan, rowspan }, [content]);
  });
  return make("tr", attrs, fields);
}

/** The wanted elements without their wrappers, and any text that stands beside them. */
function partsOf(parent: Element, isWanted: (element: Element) => boolean): Node[] {
  return parent.children.flatMap((child) => {
    if (!isText(child) && isWanted(child)) return [child];
    if (isText(child) || !contains(child, isWanted)) return textOf(child).trim() ? [child] : [];
    const parts = partsOf(child, isWanted);
    if (isHidden(child)) parts.forEach((part) => isText(part) || (part.attrs.hidden = ""));
    return parts;
  });
}

function make(tag: string, attrs: Element["attrs"], children: Node[]): Element {
  const element = { tag, attrs, children };
  for (const child of children) child.parent = element;
  return element;
}
