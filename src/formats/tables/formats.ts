// What a file is, by its name. The host and plain queries load this, so it imports no library.
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";

export type Format = "csv" | "tsv" | "txt" | "json" | "jsonl" | "parquet" | "xlsx" | "xls" | "ods";

/** Counted once the file is unpacked. */
export const MAX_FILE_BYTES = 1024 ** 3;
/** SQLite's own limit. */
export const MAX_COLUMNS = 2000;
export const SAVE_AGAIN = "Save it as .xlsx with no password, or as .csv";

const TEXTS = new Map<string, Format>([
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["txt", "txt"],
  ["json", "json"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
]);
const WORKBOOKS = new Map<string, Format>([["xlsx", "xlsx"], ["xlsm", "xlsx"], ["xls", "xls"], ["ods", "ods"]]);
const UNREAD = new Map([["xlsb", "a binary Excel workbook (.xlsb)"], ["numbers", "an Apple Numbers document"]]);
const GZIP = /\.gz$/i;

function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

export function formatOf(path: string): Format | undefined {
  const extension = extensionOf(path);
  if (extension === "parquet") return extension;
  return WORKBOOKS.get(extension) ?? TEXTS.get(extensionOf(path.replace(GZIP, "")));
}

/** `a/orders.csv.gz` gives `orders`. */
export function stemOf(path: string): string {
  return path.split(/[\\/]/).at(-1)!.replace(GZIP, "").replace(/(?<=.)\.[^.]*$/, "");
}

export function isWorkbook(format?: string): boolean {
  return WORKBOOKS.has(format ?? "");
}

/** Whether the size on disk understates the work of reading it. */
export function isPacked(path: string): boolean {
  return GZIP.test(path) || formatOf(path) === "parquet" || isWorkbook(formatOf(path));
}

/** Says what a known but unread kind of file is, which "not a database" would not. */
export function refuseUnreadFormat(path: string): void {
  const kind = UNREAD.get(extensionOf(path));
  if (kind) throw new ToolError("unsupported", `Cannot read ${quote(path)}: it is ${kind}`, { hint: SAVE_AGAIN });
}

/** How an exported workbook or Parquet file names its writer. */
export const EXPORTER = "Holdall";
