// The cell that changes databases and writes exports, under the writable paths alone.
import type { Context } from "../../core/context.ts";
import { executeWrite } from "./answers.ts";
import type { Params } from "./engine.ts";
import { SqliteEngine } from "./engines/sqlite/engine.ts";
import { shareParams } from "./engines/sqlite/params.ts";
import type { SqliteWrite } from "./engines/sqlite/write/execute.ts";
import type { Target } from "./export/draft.ts";
import { type ExportRequest, exportRows } from "./export/export.ts";
import { saveFile } from "./export/target.ts";
import { outcomeOf, type Source } from "./source.ts";

export { create, rollBack } from "./engines/sqlite/write/open.ts";
export { discardDraft } from "./export/draft.ts";
export { sweep } from "./sweep.ts";

export function execute(ctx: Context, source: Source, args: Omit<SqliteWrite, "reach">, reach: SqliteWrite["reach"]) {
  const write: SqliteWrite = { ...args, reach };
  return outcomeOf(() => executeWrite(new SqliteEngine(source, ctx), write));
}

export function saveRows(ctx: Context, source: Source, request: ExportRequest, params?: Params) {
  return outcomeOf(async () => {
    const engine = new SqliteEngine(source, ctx), opened = await engine.open();
    const sources = request.sheets.flatMap(({ sql }) => opened.filesRead(sql));
    const sheets = shareParams(request.sheets, params);
    return await exportRows(engine, { ...request, sheets, progress: source.progress }, sources, ctx);
  });
}

/** A chart is drawn in the cell that cannot write, and only saved here. */
export function savePicture(ctx: Context, target: Target, base64: string, sources: string[]) {
  return saveFile(ctx, target, sources, (output) => output.write(Uint8Array.fromBase64(base64)));
}
