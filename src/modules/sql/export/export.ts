import { existsSync } from "node:fs";
import type { Context } from "../../../core/context.ts";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { formatOf } from "../../../formats/tables/formats.ts";
import type { Engine, Query } from "../engine.ts";
import type { SqlValue } from "../values.ts";
import { createDraft, discardDraft, draftPath, type Target } from "./draft.ts";
import { Output, type StartWriter } from "./output.ts";
import { csv, json, jsonLines, tsv } from "./text_formats.ts";

export interface ExportRequest extends Query, Target {
  overwrite?: boolean;
}

/** Writes a draft beside the target, and gives it the target's name only when it is whole. */
export async function exportQuery(engine: Engine, request: ExportRequest, sources: string[], ctx: Context) {
  const path = ctx.paths.write(request.path);
  const draft = draftPath(request, ctx);
  const start = await writerFor(request.path);
  refuseSource(path, request.path, sources);
  checkTarget(path, request);
  try {
    // The lock on it lasts until it has its final name.
    using file = createDraft(draft, path, request.path);
    const output = new Output(file);
    let rowCount = 0;
    const { end, notes } = await engine.query(request, (columns, notes = []) => {
      const writer = start(columns, output);
      return { add: (row) => (writer.add(row as SqlValue[]), ++rowCount > 0), end: writer.end, notes };
    });
    end();
    const bytes = output.finish();
    checkTarget(path, request);
    Deno.renameSync(draft, path);
    return { path, rowCount, bytes, ...notes.length > 0 && { notes } };
  } finally {
    discardDraft(ctx, request);
  }
}

async function writerFor(path: string): Promise<StartWriter> {
  const format = /\.xlsm$/i.test(path) ? undefined : formatOf(path);
  if (format === "xlsx") return (await import("./xlsx.ts")).xlsx;
  const writer = new Map(Object.entries({ csv, tsv, json, jsonl: jsonLines })).get(format ?? "");
  if (writer) return writer;
  throw invalid(
    `Cannot export to ${quote(path)}: the extension names no format`,
    "End the path with .csv, .tsv, .json, .jsonl or .xlsx",
  );
}

function checkTarget(path: string, { path: shown, overwrite }: ExportRequest): void {
  if (!existsSync(path)) return;
  if (!Deno.statSync(path).isFile) {
    throw invalid(`Cannot export to ${quote(shown)}: it is no file`);
  }
  if (overwrite) return;
  throw invalid(`${quote(shown)} exists already`, "Pass overwrite, or another path");
}

/** Where case is ignored, one file has several real paths. */
function refuseSource(path: string, shown: string, sources: string[]): void {
  if (!existsSync(path)) return;
  const { dev, ino } = Deno.statSync(path);
  const isSame = (other: Deno.FileInfo) => Boolean(ino) && other.ino === ino && other.dev === dev;
  if (!sources.some((source) => source === path || isSame(Deno.statSync(source)))) return;
  throw invalid(`Cannot export to ${quote(shown)}: the query reads that file`, "Export to another path");
}
