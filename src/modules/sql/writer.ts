// The cell that changes databases and writes exports, under the writable paths alone.
import type { Context } from "../../core/context.ts";
import { executeWrite } from "./answers.ts";
import { SqliteEngine } from "./engines/sqlite/engine.ts";
import type { SqliteWrite } from "./engines/sqlite/write/execute.ts";
import { exportQuery, type ExportRequest } from "./export/export.ts";
import { outcomeOf, type Source } from "./source.ts";

export { create, rollBack } from "./engines/sqlite/write/open.ts";
export { discardDraft } from "./export/draft.ts";
export { sweep } from "./sweep.ts";

export function execute(ctx: Context, source: Source, args: Omit<SqliteWrite, "reach">, reach: SqliteWrite["reach"]) {
  const write: SqliteWrite = { ...args, reach };
  return outcomeOf(() => executeWrite(new SqliteEngine(source, ctx), write));
}

export function save(ctx: Context, source: Source, request: ExportRequest) {
  return outcomeOf(async () => {
    const engine = new SqliteEngine(source, ctx);
    return await exportQuery(engine, request, (await engine.open()).filesRead(request.sql), ctx);
  });
}
