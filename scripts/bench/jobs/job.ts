// A job is what a user asks for. Each contender does it by the calls that an agent which makes no mistake would make.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Json, Server } from "../../lib/bare_client.ts";

/** Gives the text of the reply. */
export type Call = (tool: string, args?: Json) => Promise<string>;

export interface Job {
  name: string;
  /** What the replies must hold, for the answer to be right. */
  answer: (string | RegExp)[];
  /** By the name of the server. */
  scripts: Record<string, (call: Call) => Promise<unknown>>;
}

/** Some jobs, and the servers that are ready for them. */
export interface Field {
  servers: Record<string, Server>;
  jobs: Job[];
}

export interface Cost {
  calls: number;
  failed: number;
  /** Of the calls and their replies. Only the text of a reply counts, since clients show one copy of it. */
  tokens: number;
  isRight: boolean;
}

export const PATIENCE_MS = 300_000;

export const tokensIn = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

export function inTurn(...calls: Parameters<Call>[]) {
  return async (call: Call) => {
    for (const one of calls) await call(...one);
  };
}

export async function costOf({ name, answer, scripts }: Job, who: string, server: Server): Promise<Cost> {
  const cost = { calls: 0, failed: 0, tokens: 0 };
  let seen = "";
  await scripts[who](async (tool, args = {}) => {
    const { isError, content } = await server.call(tool, args, PATIENCE_MS);
    const asked = `${tool} ${JSON.stringify(args)}`, text = content.map((block: Json) => block.text).join("\n");
    if (Deno.env.get("BENCH_TRANSCRIPT")) console.error(`\n# ${name}: ${who}\n${asked}\n${text}`);
    cost.calls++;
    cost.failed += Number(Boolean(isError));
    cost.tokens += tokensIn(asked) + tokensIn(text);
    seen += text;
    return text;
  });
  return { ...cost, isRight: answer.every((part) => typeof part === "string" ? seen.includes(part) : part.test(seen)) };
}

/** What a client puts before the model: each tool's name, description and arguments. */
export async function listTokens(server: Server): Promise<number> {
  const { tools } = await server.request("tools/list");
  return tokensIn(
    JSON.stringify(tools.map(({ name, description, inputSchema }: Json) => ({ name, description, inputSchema }))),
  );
}
