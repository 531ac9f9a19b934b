import { extname } from "node:path";
import type { Context } from "../../../core/context.ts";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Engine, Query } from "../engine.ts";
import type { SqlValue } from "../values.ts";
import type { Target } from "./draft.ts";
import type { Rows, Writer } from "./output.ts";
import { saveFile } from "./target.ts";
import { csv, json, jsonLines, tsv } from "./text_formats.ts";

export interface ExportRequest extends Target {
  /** Any format but xlsx takes one. */
  sheets: (Query & { name: string })[];
  formats?: Record<string, string>;
  /** What loading its files has reported, since progress must rise. */
  progress?: number;
}

const MAX_NOTES = 12;
const PROGRESS_MS = 1000;
const WRITERS = new Map<string, Writer>([
  [".csv", csv],
  [".tsv", tsv],
  [".json", json],
  [".jsonl", jsonLines],
  [".ndjson", jsonLines],
  [".xlsx", async (job) => (await import("./xlsx/workbook.ts")).writeWorkbook(job)],
  [".parquet", async (job) => (await import("./parquet.ts")).writeParquet(job)],
]);

/** `sources` are the files that the queries read. */
export async function exportRows(engine: Engine, request: ExportRequest, sources: string[], ctx: Context) {
  ctx.paths.write(request.path);
  const write = WRITERS.get(extname(request.path).toLowerCase());
  if (!write) {
    throw invalid(
      `Cannot export to ${quote(request.path)}: the extension names no format`,
      "End the path with .csv, .tsv, .json, .jsonl, .xlsx or .parquet, or for a chart .png or .svg",
    );
  }
  const notes = new Set<string>(), counts = request.sheets.map(() => 0);
  const note = (text: string) => void notes.add(notes.size < MAX_NOTES ? text : "More notes were left out");
  let rowsRead = 0, reportedAt = Date.now();
  const report = () => {
    if (++rowsRead % 256 || Date.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = Date.now();
    ctx.progress((request.progress ?? 0) + rowsRead, undefined, `Exported ${rowsRead} rows`);
  };
  const tables = request.sheets.map((query, at): Rows => ({
    name: query.name,
    async read(start) {
      counts[at] = 0;
      await engine.query(query, (columns, own = []) => {
        own.forEach(note);
        const add = start(columns);
        return { add: (row) => (add(row as SqlValue[]), report(), ++counts[at] > 0) };
      });
    },
  }));
  const formats = request.formats ?? {};
  const { path, bytes } = await saveFile(ctx, request, sources, (output) => write({ output, tables, formats, note }));
  const rowCount = counts.reduce((sum, count) => sum + count);
  return {
    path,
    rowCount,
    bytes,
    ...counts.length > 1 && { rowCounts: counts },
    ...notes.size > 0 && { notes: [...notes] },
  };
}
