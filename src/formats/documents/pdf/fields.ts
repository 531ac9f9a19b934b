// The values of a filled form, which are no part of a page's own text.
import type { Piece } from "./lines.ts";

interface Field extends Record<string, unknown> {
  rect: number[];
  fieldValue?: string | string[];
  options?: { exportValue: string; displayValue: string }[];
}

/** In points. Text that is further from a field is not taken for its label. */
const MAX_LABEL_GAP = 150;

/** Writes each value into the piece of text beside its field, and returns a line for each that has no such piece. */
export function fillIn(items: Piece[], annotations: Field[]): string[] {
  const pieces = items.filter(({ str }) => str?.trim()), unplaced: string[] = [];
  for (const field of annotations) {
    const value = valueOf(field);
    if (!value) continue;
    const [left, bottom, right, top] = field.rect;
    const gapTo = ({ transform, width }: Piece) => Math.max(left - transform[4] - width, transform[4] - right);
    const precedes = ({ transform }: Piece) => transform[4] < left;
    // Only a box may have its label on the right.
    const [label] = pieces.filter((piece) =>
      piece.transform[5] >= bottom - 2 && piece.transform[5] < top && (precedes(piece) || field.fieldType === "Btn")
    ).sort((a, b) => gapTo(a) - gapTo(b));
    // A piece that runs through the field may hold several labels, as in "Name ____ Date ____".
    if (!label || gapTo(label) > MAX_LABEL_GAP || gapTo(label) < (left - right) / 2) {
      unplaced.push(`${field.alternativeText || field.fieldName}: ${value}`);
    } else label.str = precedes(label) ? `${label.str} ${value}` : `${value} ${label.str}`;
  }
  return unplaced;
}

function valueOf({ fieldType, fieldValue, hidden, password, options, ...button }: Field): string {
  if (hidden || password) return "";
  if (button.checkBox || button.radioButton) {
    return fieldValue && fieldValue === (button.exportValue ?? button.buttonValue) ? "[x]" : "[ ]";
  }
  if (fieldType !== "Tx" && fieldType !== "Ch") return "";
  const shown = (value: string) => options?.find((one) => one.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ").replace(/\r\n?/g, "\n").trim();
}
