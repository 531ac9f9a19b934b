import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../core/json.ts";
import type { Format } from "./format.ts";

export const SERVER_NAME = "holdall";

/** An entry with one of these reaches its server over HTTP. */
const REMOTE_KEYS = ["url", "httpUrl"];

/**
 * The text with Holdall's entry under `key`. Whatever else an earlier entry held stays, such as variables and the
 * client's own settings. Throws where the text cannot be read, or where anything else in it would change.
 */
export function mergeEntry(format: Format, text: string, key: string, entry: Record<string, unknown>): string {
  const expected = format.parse(text);
  if (!isRecord(expected)) throw new Error("it holds no settings, but a single value or a list");

  function merge(parent: Record<string, unknown>, path: string[], value: unknown): void {
    const name = path.at(-1)!;
    const old = parent[name];
    if (isRecord(value) && isRecord(old)) {
      for (const [inner, part] of Object.entries(value)) merge(old, [...path, inner], part);
    } else if (!isDeepStrictEqual(old, value)) {
      parent[name] = value;
      text = format.set(text, path, value);
    }
  }

  if (expected[key] === undefined) expected[key] = {};
  const servers = expected[key];
  if (!isRecord(servers)) throw new Error(`its "${key}" is not a table of servers`);
  const earlier = servers[SERVER_NAME];
  if (isRecord(earlier) && REMOTE_KEYS.some((name) => name in earlier)) {
    throw new Error(`it already has a server named "${SERVER_NAME}" that is reached over HTTP`);
  }
  merge(servers, [key, SERVER_NAME], entry);
  if (!reads(format, text, expected)) throw new Error("the edit would not read back as meant. Is a key given twice?");
  return text;
}

function reads(format: Format, text: string, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(format.parse(text), expected);
  } catch {
    return false;
  }
}
