// The cell that draws charts. It can neither write nor reach the network.
import type { Context } from "../../core/context.ts";
import { drawChart } from "./chart/chart.ts";
import type { ChartRequest } from "./chart/columns.ts";
import type { Query } from "./engine.ts";
import { SqliteEngine } from "./engines/sqlite/engine.ts";
import { outcomeOf, type Source } from "./source.ts";

export function chart(ctx: Context, source: Source, request: Query & ChartRequest, format: "png" | "svg") {
  return outcomeOf(async () => {
    const engine = new SqliteEngine(source, ctx);
    return { ...await drawChart(engine, request, format), filesRead: (await engine.open()).filesRead(request.sql) };
  });
}
