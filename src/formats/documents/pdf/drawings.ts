// The straight lines of a page, which rule its tables and strike its words, and how much of it pictures cover.
import { between, heightOf, isLevel, middleX, middleY, type Rule, splitBefore, turned, widthOf } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

export interface Drawings {
  rules: Rule[];
  /** In square points. */
  pictured: number;
}

type Matrix = number[];

const PATH = 2, IMAGE = 3, FORM = 5;
const LINE_TO = 0, MOVE_TO = 2;
/** A thicker shape is a background or a bar. */
const MAX_THICKNESS = 3;
/** A page with more is a map or a chart. */
const MAX_RULES = 3_000;

export function drawingsOf(pdfium: Pdfium, page: number): Drawings {
  const { c, out } = pdfium, found: Rule[] = [];
  let pictured = 0;
  const visit = (object: number, outer: Matrix) => {
    const type = c.FPDFPageObj_GetType(object);
    if (type !== PATH && type !== IMAGE && type !== FORM) return;
    c.FPDFPageObj_GetMatrix(object, out);
    const matrix = times(pdfium.floats(6), outer);
    if (type === IMAGE) pictured += Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
    else if (type === PATH) addRules(pdfium, object, matrix, found);
    else for (let n = 0; n < c.FPDFFormObj_CountObjects(object); n++) visit(c.FPDFFormObj_GetObject(object, n), matrix);
  };
  for (let n = 0; n < c.FPDFPage_CountObjects(page); n++) visit(c.FPDFPage_GetObject(page, n), [1, 0, 0, 1, 0, 0]);
  const upright = joined(found.filter((rule) => !isLevel(rule)).map((rule) => turned(rule, 1)));
  const rules = [...joined(found.filter(isLevel)), ...upright.map((rule) => turned(rule, 3))];
  return { rules: rules.length > MAX_RULES ? [] : rules, pictured };
}

function times([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

/** A rule is drawn as a stroke, or as a thin shape that is filled. */
function addRules(pdfium: Pdfium, path: number, [a, b, c, d, e, f]: Matrix, rules: Rule[]): void {
  const { c: lib, out } = pdfium;
  lib.FPDFPath_GetDrawMode(path, out, out + 4);
  const isStroked = pdfium.float(1) !== 0;
  const points = Array.from({ length: lib.FPDFPath_CountSegments(path) }, (_, n) => {
    const segment = lib.FPDFPath_GetPathSegment(path, n);
    lib.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const x = pdfium.float(0), y = pdfium.float(1);
    return { x: a * x + c * y + e, y: b * x + d * y + f, type: lib.FPDFPathSegment_GetType(segment) };
  });
  for (const shape of splitBefore(points, ({ type }) => type === MOVE_TO)) {
    if (isStroked) {
      shape.forEach(({ x, y, type }, n) => {
        if (n && type === LINE_TO) add(between(shape[n - 1].x, shape[n - 1].y, x, y), 1);
      });
    } else if (shape.length <= 6) {
      const xs = shape.map(({ x }) => x), ys = shape.map(({ y }) => y);
      add(between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)), MAX_THICKNESS);
    }
  }

  function add(box: Rule, thickness: number): void {
    const width = widthOf(box), height = heightOf(box);
    if (height <= thickness && width > 1.5 * height) rules.push({ ...box, top: middleY(box), bottom: middleY(box) });
    else if (width <= thickness && height > 1.5 * width) {
      rules.push({ ...box, left: middleX(box), right: middleX(box) });
    }
  }
}

/** Level rules that continue one another, as one. Tables are often drawn a field at a time. */
function joined(rules: Rule[]): Rule[] {
  const whole: Rule[] = [];
  for (const level of splitBefore(rules.sort((a, b) => a.top - b.top), (rule, [first]) => rule.top - first.top > 1)) {
    let last: Rule | undefined;
    for (const rule of level.sort((a, b) => a.left - b.left)) {
      if (last && rule.left <= last.right + 2) last.right = Math.max(last.right, rule.right);
      else whole.push(last = rule);
    }
  }
  return whole.filter((rule) => widthOf(rule) > 3);
}
