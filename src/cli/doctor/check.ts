import { isDeepStrictEqual } from "node:util";
import type { Server } from "./client.ts";

/** A failure whose remedy is its own, in place of the usual one for its part. */
export class Finding extends Error {
  constructor(message: string, readonly remedy: string) {
    super(message);
  }
}

export function expect(actual: unknown, wanted: unknown): void {
  if (!isDeepStrictEqual(actual, wanted)) throw new Error(`got ${show(actual)}, and not ${show(wanted)}`);
}

/** Looks in the JSON of the value. */
export function expectIn(value: unknown, text: string): void {
  if (!JSON.stringify(value).includes(text)) throw new Error(`${show(text)} is not in ${show(value)}`);
}

export async function expectFailure(server: Server, tool: string, args: object, code = "permission_denied") {
  const { value, failure } = await server.call(tool, args);
  if (!failure) throw new Error(`${tool} was not refused, and gave ${show(value)}`);
  if (failure.code !== code) {
    throw new Error(`${tool} failed with ${failure.code}, and not ${code}: ${failure.message}`);
  }
}

function show(value: unknown): string {
  return String(JSON.stringify(value)).slice(0, 200);
}
