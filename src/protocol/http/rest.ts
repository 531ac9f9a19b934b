// Calls for programs that do not speak MCP.
import { toFailure } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { isRecord, quote } from "../../core/json.ts";
import { failureOf } from "../../core/result.ts";
import { Refusal } from "./refusal.ts";

const SHAPE = 'The body must be {"name": "TOOL", "arguments": {…}}';

export async function callByRest(host: Host, body: unknown, signal: AbortSignal): Promise<Response> {
  if (!isRecord(body) || typeof body.name !== "string") throw new Refusal(400, SHAPE);
  // Arguments under another name would otherwise be dropped, and the tool would run on its defaults.
  const stray = Object.keys(body).find((field) => !["name", "arguments", "_meta"].includes(field));
  if (stray !== undefined) throw new Refusal(400, `Unknown field ${quote(stray)}. ${SHAPE}`);

  let entry;
  try {
    entry = host.findTool(body.name);
  } catch (error) {
    const { message, code, hint } = toFailure(error);
    return Response.json({ error: message, code, hint }, { status: 404 });
  }
  const result = await host.callTool(entry, body.arguments ?? {}, { signal });
  const failure = failureOf(result);
  if (failure?.code !== "invalid_input") return Response.json(result);
  return Response.json({ error: failure.message, code: failure.code, hint: failure.hint, ...result }, { status: 400 });
}
