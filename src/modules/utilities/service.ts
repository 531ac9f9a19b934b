// What the compute cell offers to tools. Each subject's libraries load at its first use.
import type { Context } from "../../core/context.ts";
import { lazy } from "../../core/module.ts";
import type { CurrentTime } from "./time/clock.ts";
import type { Setting } from "./time/reader.ts";

export const currentTime = offer<[Setting], CurrentTime>(async () => (await import("./time/clock.ts")).currentTime);
export const dateCalc = offer(async () => (await import("./time/date_calc.ts")).dateCalc);
export const calculate = offer(async () => (await import("./math/calculate.ts")).calculate);
export const decodeJwt = offer(async () => (await import("./jwt/decode.ts")).decodeJwt);
export const rankHotspots = offer(async () => (await import("./travel.ts")).rankHotspots);

function offer<Args extends unknown[], Result>(load: () => Promise<(...args: Args) => Result>) {
  const loaded = lazy(load);
  return async (_: Context, ...args: Args) => await (await loaded())(...args);
}
