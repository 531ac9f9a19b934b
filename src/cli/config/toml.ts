import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { type Format, lineEndOf } from "./format.ts";

type Table = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

/** A table or a value, with its whole key. */
interface Keyed<Node> {
  path: string[];
  node: Node;
}

/** How many keys lead to a server's entry, which gets a [header] of its own. */
const ENTRY_DEPTH = 2;

/** TOML, where one table may be spelt as a header, as dotted keys or inline. */
export const toml: Format = {
  parse(text) {
    try {
      return getStaticTOMLValue(parseTOML(text));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new Error(`it is not valid TOML (${error.message.toLowerCase()} on line ${error.lineNumber})`);
    }
  },

  set(text, path, value) {
    const eol = lineEndOf(text);
    const splice = (start: number, end: number, added: string) => text.slice(0, start) + added + text.slice(end);
    const tables = tablesIn({ path: [], node: parseTOML(text).body[0] }).filter((table) => leadsTo(table.path, path));
    const table = tables.reduce((deepest, next) => next.path.length > deepest.path.length ? next : deepest);
    const values = valuesIn(table);
    const old = values.find((one) => one.path.length === path.length && leadsTo(one.path, path));
    if (old) return splice(...old.node.range, spell(value));

    const { node } = table;
    const entry = path.slice(0, ENTRY_DEPTH);
    const declared = table.path.length >= ENTRY_DEPTH || values.some((one) => leadsTo(entry, one.path));
    if (!declared && node.type !== "TOMLInlineTable") {
      const body = path.length === ENTRY_DEPTH ? value as object : { [path.slice(ENTRY_DEPTH).join(".")]: value };
      const gap = text.trim() ? eol.repeat(text.endsWith("\n") ? 1 : 2) : "";
      return text + gap + [`[${entry.join(".")}]`, ...pairs(body), ""].join(eol);
    }
    const pair = `${path.slice(table.path.length).join(".")} = ${spell(value)}`;
    const last = values.at(-1)?.node.range[1];
    if (node.type === "TOMLInlineTable") {
      return last ? splice(last, last, `, ${pair}`) : splice(node.range[0] + 1, node.range[0] + 1, ` ${pair} `);
    }
    const after = last ?? node.range[1];
    const lineEnd = after + text.slice(after).search(/\r?\n|$/);
    return splice(lineEnd, lineEnd, eol + pair);
  },
};

function leadsTo(start: string[], path: string[]): boolean {
  return start.every((key, index) => key === path[index]);
}

function childrenOf(node: Table): (AST.TOMLTable | AST.TOMLKeyValue)[] {
  return node.body;
}

function valuesIn({ path, node }: Keyed<Table>): Keyed<AST.TOMLContentNode>[] {
  return childrenOf(node).filter((child) => child.type === "TOMLKeyValue")
    .map(({ key, value }) => ({ path: [...path, ...getStaticTOMLValue(key)], node: value }));
}

/** This table and all those inside it. */
function tablesIn(table: Keyed<Table>): Keyed<Table>[] {
  const headed = childrenOf(table.node).filter((child) => child.type === "TOMLTable")
    .map((node) => ({ path: node.resolvedKey.map(String), node }));
  const inline = valuesIn(table).filter(({ node }) => node.type === "TOMLInlineTable") as Keyed<Table>[];
  return [table, ...[...headed, ...inline].flatMap(tablesIn)];
}

/** Our own keys need no quotes. */
function pairs(table: object): string[] {
  return Object.entries(table).map(([key, value]) => `${key} = ${spell(value)}`);
}

function spell(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  return Array.isArray(value) ? `[${value.map(spell).join(", ")}]` : `{ ${pairs(value as object).join(", ")} }`;
}
