import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Context } from "../../../core/context.ts";
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { formatOf } from "../../sqlite/data/formats.ts";
import { type Select, select } from "../../sqlite/select.ts";
import type { Source } from "../../sqlite/selection.ts";
import { openSource } from "../../sqlite/source.ts";
import { explainMissingFolder } from "../database.ts";
import { Output, type StartWriter } from "./output.ts";
import { csv, json, jsonLines, tsv } from "./text_formats.ts";

export interface ExportRequest extends Source, Select {
  /** Names the draft, so that another cell can remove it. */
  id: string;
  path: string;
  overwrite?: boolean;
}

/** Writes a draft beside the target, and gives it the target's name only when it is whole. */
export async function exportQuery(request: ExportRequest, ctx: Context): Promise<unknown> {
  const path = ctx.paths.write(request.path);
  const draft = draftPath(request, ctx);
  const start = await writerFor(request.path);
  checkTarget(path, request);
  const source = await openSource(request, ctx);
  try {
    const { rowCount, bytes, notes } = await source.withSql(request.sql, (db, notes) => {
      using file = createDraft(draft, path, request.path);
      const output = new Output(file);
      let rowCount = 0;
      const { end } = select(db, { sql: request.sql, params: request.params }, (columns) => {
        const writer = start(columns, output);
        return { add: (row) => (writer.add(row), ++rowCount > 0), end: writer.end };
      });
      end();
      return { rowCount, bytes: output.finish(), notes };
    });
    checkTarget(path, request);
    Deno.renameSync(draft, path);
    return { path, rowCount, bytes, ...notes.length > 0 && { notes } };
  } finally {
    discardDraft(request, ctx);
  }
}

export function discardDraft(request: ExportRequest, ctx: Context): void {
  const draft = draftPath(request, ctx);
  if (existsSync(draft)) rmSync(draft);
}

function draftPath({ path, id }: ExportRequest, { paths }: Context): string {
  const draft = join(dirname(paths.write(path)), `.holdall-${id}.tmp`);
  if (paths.mayWrite(draft)) return draft;
  throw new ToolError("permission_denied", `Cannot export to ${quote(path)}: its folder is not writable`, {
    hint: "An export is written beside the old file first. Have the operator give --writable the folder",
  });
}

async function writerFor(path: string): Promise<StartWriter> {
  const format = /\.xlsm$/i.test(path) ? undefined : formatOf(path);
  if (format === "xlsx") return (await import("./xlsx.ts")).xlsx;
  if (format) return { csv, tsv, json, jsonl: jsonLines }[format];
  throw new ToolError("invalid_input", `Cannot export to ${quote(path)}: the extension names no format`, {
    hint: "End the path with .csv, .tsv, .json, .jsonl or .xlsx",
  });
}

function checkTarget(path: string, { path: shown, overwrite }: ExportRequest): void {
  if (!existsSync(path)) return;
  if (!Deno.statSync(path).isFile) {
    throw new ToolError("invalid_input", `Cannot export to ${quote(shown)}: it is no file`);
  }
  if (overwrite) return;
  throw new ToolError("invalid_input", `${quote(shown)} exists already`, { hint: "Pass overwrite, or another path" });
}

/** A file that is replaced stays as private as it was. */
function createDraft(draft: string, target: string, shown: string): Deno.FsFile {
  const mode = existsSync(target) ? Deno.statSync(target).mode ?? undefined : undefined;
  try {
    return Deno.openSync(draft, { write: true, createNew: true, mode: mode && mode & 0o777 });
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) {
      throw new ToolError("permission_denied", `Cannot export to ${quote(shown)}: its folder is read-only`);
    }
    throw explainMissingFolder(error, shown);
  }
}
