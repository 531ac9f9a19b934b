// What a file is, by its name. The host and plain queries load this, so it imports no library.
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";

export type Format = "csv" | "tsv" | "json" | "jsonl" | "xlsx";

export const MAX_FILE_BYTES = 1024 ** 3;
/** SQLite's own limit. */
export const MAX_COLUMNS = 2000;

const FORMATS = new Map<string, Format>([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["xlsx", "xlsx"],
  ["xlsm", "xlsx"],
]);
const UNREAD = new Map([
  ["xls", "an old Excel 97-2003 workbook (.xls)"],
  ["xlsb", "a binary Excel workbook (.xlsb)"],
  ["ods", "an OpenDocument spreadsheet (.ods)"],
  ["numbers", "an Apple Numbers document"],
  ["parquet", "a Parquet file"],
]);

function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

export function formatOf(path: string): Format | undefined {
  return FORMATS.get(extensionOf(path));
}

/** Says what a known but unread kind of file is, which "not a database" would not. */
export function refuseUnreadFormat(path: string): void {
  const kind = UNREAD.get(extensionOf(path));
  if (kind) throw new ToolError("unsupported", `Cannot read ${quote(path)}: it is ${kind}`, { hint: SAVE_AGAIN });
}

export const SAVE_AGAIN = "Save it as .xlsx with no password, or as .csv";
