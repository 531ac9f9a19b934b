// Opens a workbook by what it holds, since programs save one kind under the name of another.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import { Block } from "../block.ts";
import type { Row } from "../fields.ts";
import { readGrid } from "../layout/grid.ts";
import { readAt, wholeText } from "../read/bytes.ts";
import type { Input, Reading, Remarks } from "../reading.ts";
import { type DataFile, unreadable } from "../table.ts";
import { MergeFiller } from "./merges.ts";
import type { Workbook } from "./workbook.ts";

/** The container of Office's older formats, and of any workbook that has a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** Up to Excel 4, a file had no container and began with its first record. */
const BARE_SHEET = /^\t[^ -~\t\r\n\x80-\xff]/;
const BLOCK_ROWS = 2048;
const MAX_BLOCK_FIELDS = 200_000;

/** Nothing for delimited text that is named .xls, as many web sites export it. */
async function open(file: DataFile, textOf: (bytes: Uint8Array) => string): Promise<Workbook | undefined> {
  const start = readAt(file, 0, 256).toString("latin1");
  if (start.startsWith(COMPOUND_FILE) || (file.format === "xls" && !start.startsWith("PK"))) {
    const first = start.replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[ \r\n\t\0]*/, "")[0];
    const isBinary = start.startsWith(COMPOUND_FILE) || BARE_SHEET.test(start);
    if (!isBinary && first !== "<") return undefined;
    return (await import("./xls.ts")).openXls(file, isBinary ? undefined : textOf);
  }
  const zip = await (await import("./zip.ts")).Zip.open(file);
  const isOds = zip.sizeOf("META-INF/manifest.xml") !== undefined;
  return isOds ? (await import("./ods.ts")).openOds(zip) : (await import("./xlsx.ts")).openXlsx(zip);
}

export async function sheetsOf(file: DataFile): ReturnType<Workbook["sheets"]> {
  // Only a reading has the option that names an encoding, so only a reading refuses a wrong one.
  const workbook = await open(file, (bytes) => new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes));
  return await workbook?.sheets() ?? { all: ["Sheet1"], used: ["Sheet1"] };
}

export async function read(input: Input): Promise<Reading> {
  const workbook = await open(input, (bytes) => wholeText(input, bytes)), remarks: Remarks = { notes: [], doubts: [] };
  if (!workbook) return (await import("../read/csv.ts")).read({ ...input, format: "csv" });
  const sheet = pick(input, await workbook.sheets());
  const reading = await readGrid(input, blocksOf(input, workbook, sheet, remarks), remarks);
  return Object.assign(reading, { isExport: workbook.isExport });
}

function pick(input: Input, { all, used }: { all: string[]; used: string[] }): string {
  const wanted = input.options.sheet;
  if (wanted === undefined && !used.length) throw unreadable(input, "every sheet is empty");
  if (wanted === undefined) return used[0];
  const found = all.find((name) => name.toLowerCase() === wanted.toLowerCase()) ?? all[Number(wanted) - 1];
  if (found !== undefined) return found;
  const hint = didYouMean(wanted, all, `It has: ${all.slice(0, 30).map((name) => quote(name)).join(", ")}`);
  throw unreadable(input, `it has no sheet ${quote(wanted)}`, { code: "not_found", hint });
}

async function* blocksOf(input: Input, workbook: Workbook, sheet: string, { notes }: Remarks): AsyncGenerator<Block> {
  const merges = new MergeFiller(input), ready: Row[] = [];
  let size = 0;
  for await (const rows of workbook.rows(sheet, merges, input.progress)) {
    for (const row of rows) {
      if (!row.fields.length) continue;
      merges.fill(row);
      size += row.fields.length;
      if (ready.push(row) < BLOCK_ROWS && size < MAX_BLOCK_FIELDS) continue;
      yield Block.of(ready.splice(0));
      size = 0;
    }
  }
  yield Block.of(ready);
  if (merges.hasLoneNumber) notes.push({ text: "A number merged over several rows is in the first, and NULL below" });
}
