import type { Row } from "../fields.ts";
import { columnOf } from "../names.ts";
import type { Progress } from "../table.ts";
import type { MergeFiller } from "./merges.ts";
import { numberField } from "./number_formats.ts";
import type { Workbook } from "./workbook.ts";
import { XlsxParts } from "./xlsx_parts.ts";
import { rowsIn, type ToField } from "./xlsx_rows.ts";
import { decode, piecesOf } from "./xml.ts";
import type { Zip } from "./zip.ts";

const MERGE = /mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']/g;
/** A formula with a saved value other than 0, and its column. */
const COMPUTED = /<c r="([A-Z]{1,3})[^>]*><f[^<]*(?:<\/f>)?<v>(?!0?<)/g;

export async function openXlsx(zip: Zip): Promise<Workbook> {
  const parts = await XlsxParts.open(zip);
  return {
    isExport: parts.isExport,
    sheets: async () => ({ all: [...parts.sheets.keys()], used: await parts.usedSheets() }),
    rows: (sheet, merges, progress) => rowsOf(parts, parts.sheets.get(sheet)!, merges, progress),
  };
}

/**
 * A sheet lists its merges after its rows, so they take a reading of their own, which parses no XML. The same reading
 * gives the columns whose formulas were computed: a program that computes none writes 0 for each.
 */
async function skim({ zip, awaitsComputing }: XlsxParts, part: string, merges: MergeFiller): Promise<Set<number>> {
  const computed = new Set<number>();
  for await (const text of piecesOf(zip, part, "<c ", "mergeCell ")) {
    for (const [, column, first, last] of text.matchAll(MERGE)) {
      merges.add(columnOf(column), Number(first), Number(last));
    }
    if (!awaitsComputing || !text.includes("<f")) continue;
    for (const [, column] of text.matchAll(COMPUTED)) computed.add(columnOf(column));
  }
  return computed;
}

async function* rowsOf(parts: XlsxParts, part: string, merges: MergeFiller, progress: Progress): AsyncGenerator<Row[]> {
  const { zip, from1904, awaitsComputing, isExport } = parts;
  const strings = await parts.strings(), looks = await parts.looks(), computed = await skim(parts, part, merges);
  const toField: ToField = (saved, column, type = "n", style, formula) => {
    const isUnsaved = saved === "" ? type !== "str" : saved === "0" && awaitsComputing && !computed.has(column);
    if (formula !== undefined && isUnsaved) return `=${decode(formula)}`;
    if (saved === "") return null;
    if (type === "n") return numberField(saved, looks[Number(style ?? 0)] ?? "number", from1904);
    // An export writes a number that no spreadsheet holds as text with a number format.
    if (isExport && style && /^-?(\d{16,19}|Infinity)$/.test(saved)) {
      return saved.endsWith("y") ? Number(saved) : { rawJSON: saved };
    }
    if (type === "b") return saved === "1" || saved === "true";
    const value = type === "s" ? strings[Number(saved)] : decode(saved);
    if (value === undefined) throw zip.damaged("a cell refers to text that is not there");
    return type === "d" ? value.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ") : value;
  };
  yield* rowsIn(zip, part, toField, progress);
}
