// The database cell. It reaches the operator's servers, and no file.
import { BUDGET_BYTES } from "../../../core/budget.ts";
import type { Context } from "../../../core/context.ts";
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { executeWrite } from "../answers.ts";
import type { Query, Write } from "../engine.ts";
import { ServerEngine } from "../engines/server/engine.ts";
import type { Link } from "../engines/server/link.ts";
import type { Session } from "../engines/server/session.ts";
import { type ListRequest, listTables } from "../listing.ts";
import type { RowOptions } from "../rows.ts";
import { closeLinks, DRIVERS, linkTo } from "./links.ts";
import { pageAfter, type Seam } from "./seams.ts";
import { type Batch, WholeResult } from "./whole_result.ts";

const PROGRESS_S = 5;

export { closeLinks as close };

export async function loadDrivers({ policy }: Context): Promise<void> {
  await Promise.all(policy.databases.map(({ engine }) => DRIVERS[engine]()));
}

export async function schema(ctx: Context, name: string | undefined, args: ListRequest) {
  return using(ctx, await linkTo(ctx, name), async (engine, session) => {
    const server = { engine: session.engine, version: session.version };
    return { ...server, ...await listTables(engine, args, BUDGET_BYTES - JSON.stringify(server).length) };
  });
}

export async function query(ctx: Context, name: string | undefined, args: Query & RowOptions, start?: Seam) {
  return using(ctx, await linkTo(ctx, name), (engine) => pageAfter(engine, args, start));
}

export async function execute(ctx: Context, name: string | undefined, write: Write) {
  const link = await linkTo(ctx, name);
  if (!link.server.writable) {
    throw new ToolError("permission_denied", `Database ${quote(link.server.name)} is read-only`, {
      hint: `The operator allows writes with --writable-database ${link.server.name}`,
    });
  }
  return using(ctx, link, (engine) => executeWrite(engine, write));
}

/** For `holdall doctor`. */
export async function describeLogin(ctx: Context, name: string) {
  return using(ctx, await linkTo(ctx, name), async (engine, session) => (
    { engine: session.engine, version: session.version, mayWrite: await engine.mayWrite() }
  ));
}

/** Hands over a query's whole result. The server's transaction has ended before the first batch. */
export async function allRows(
  ctx: Context,
  name: string | undefined,
  query: Query,
  take: (batch: Batch) => Promise<void>,
): Promise<void> {
  const open = (columns: string[]) => new WholeResult(columns, query.sql);
  const result = await using(
    ctx,
    await linkTo(ctx, name),
    (engine) => engine.query({ ...query, fullOffsets: true }, open),
  );
  for (const batch of result.batches()) await take(batch);
}

async function using<T>(
  ctx: Context,
  link: Link,
  work: (engine: ServerEngine, session: Session) => Promise<T>,
): Promise<T> {
  let seconds = 0;
  const timer = setInterval(
    () => ctx.progress(seconds += PROGRESS_S, undefined, "Waiting for the server"),
    PROGRESS_S * 1000,
  );
  try {
    const session = await link.session(ctx.signal);
    return await work(new ServerEngine(session, link.server, ctx.signal, ctx.policy.timeoutMs), session);
  } finally {
    clearInterval(timer);
  }
}
