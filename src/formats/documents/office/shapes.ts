// A slide stores its shapes from the back to the front. This puts them in the order that they are read.
import type { Parts } from "./archive.ts";
import { all, attribute, elementsIn, relationsOf } from "./xml.ts";

type Extent = [start: number, end: number];

interface Shape {
  xml: string;
  /** Down the slide, then across. */
  extents: Extent[];
}

const PLACE = /<a:off [^<>]*>\s*(?:<\/a:off>\s*)?<a:ext [^<>]*>/;
const TITLE = /^<p:sp[\s>][^]*?<p:ph [^<>]*type="(title|ctrTitle)"/;
const HAS_WORDS = /<a:t[\s>]|<p:graphicFrame|<m:oMath| descr="[^"]/;
/** A box is larger than its words, so neighbours may overlap by this share of it. */
const MARGIN = 0.15;
/** With more, it is a drawing. */
const MAX_SHAPES = 200, MAX_GROUP_DEPTH = 8;

export function withShapesInOrder(parts: Parts, name: string): string {
  const related = (name: string, folder: string) =>
    relationsOf(parts, name).values().find((target) => target.includes(folder)) ?? "";
  const layout = related(name, "/slideLayouts/"), master = related(layout, "/slideMasters/");
  const templates = [layout, master].map((part) => all(parts.get(part), "p:sp"));
  return parts.get(name)!.replace(/<p:spTree[\s>][^]*<\/p:spTree>/, (tree) => ordered(tree, templates));
}

function ordered(group: string, templates: string[][], depth = 0): string {
  const start = group.indexOf(">") + 1, end = group.lastIndexOf("<"), inner = group.slice(start, end);
  const elements = elementsIn(inner);
  if (!elements || elements.length > MAX_SHAPES || depth > MAX_GROUP_DEPTH) return group;
  const { silent = [], titles = [], others = [] } = Object.groupBy(
    elements.map((xml) => /^<p:grpSp[\s>]/.test(xml) ? ordered(xml, templates, depth + 1) : xml),
    (xml) => !HAS_WORDS.test(xml) ? "silent" : TITLE.test(xml) ? "titles" : "others",
  );
  const shapes = others.map((xml) => ({ xml, extents: extentsOf(xml, templates) }));
  const read = shapes.every(({ extents }) => extents.length) ? inReadingOrder(shapes) : shapes;
  return [group.slice(0, start), ...silent, ...titles, ...read.map(({ xml }) => xml), group.slice(end)].join("");
}

/** A placeholder with no place of its own has its twin's in the layout, or else in the master. */
function extentsOf(xml: string, [layout, master]: string[][]): Extent[] {
  const role = (shape: string, key: string) => attribute(/<p:ph [^<>]*>/.exec(shape)?.[0] ?? "", key);
  const twin = layout.find((other) => role(xml, "idx") && role(other, "idx") === role(xml, "idx"));
  const model = twin && master.find((other) => role(other, "type") === (role(twin, "type") || "body"));
  const [place] = PLACE.exec(`${xml}${twin}${model}`) ?? [];
  return (place ? ["y", "x"] : []).map((axis) => {
    const start = Number(attribute(place!, axis)), length = Number(attribute(place!, `c${axis}`));
    return [start + MARGIN * length, start + (1 - MARGIN) * length];
  });
}

/** Parts them at a gap. A grid may be meant by rows or by columns, so the gap that best keeps the author's order wins. */
function inReadingOrder(shapes: Shape[]): Shape[] {
  const cuts = [0, 1].flatMap((axis) =>
    shapes.flatMap(({ extents: { [axis]: [gap] } }) => {
      const sides = shapes.map(({ extents: { [axis]: [start, end] } }) => start >= gap ? 1 : end <= gap ? 0 : -1);
      if (sides.includes(-1) || !sides.includes(0)) return [];
      return { sides, crossings: sides.filter((side, at) => side !== sides[at - 1]).length };
    })
  );
  const [best] = cuts.sort((a, b) => a.crossings - b.crossings);
  return best ? [0, 1].flatMap((side) => inReadingOrder(shapes.filter((_, at) => best.sides[at] === side))) : shapes;
}
