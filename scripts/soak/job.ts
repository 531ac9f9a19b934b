// A call of a soak run, with the answer that it must get.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import type { Json } from "../lib/bare_client.ts";

export interface Job {
  tool: string;
  args: Json;
  /** Throws unless the value is right. */
  check?(value: Json, content: Json[]): void;
  /** The code that it must fail with instead. */
  fails?: string;
  /** Whether its file has been rewritten since it was made, which makes `busy` a right answer. */
  wasOvertaken?(): boolean;
}

/** Makes call number `n`, whose answer differs from its neighbours', so that a reply sent to the wrong caller shows. */
export type Maker = [perThousand: number, make: (n: number) => Job];

/** The value of a call that must succeed. */
export type Ask = (tool: string, args: Json) => Promise<Json>;

/** The calls to one family of tools. */
export interface Workload {
  makers: Maker[];
  /** Reads back every write that the server said it had made. */
  checkNothingLost?(ask: Ask): Promise<void>;
}

export function giving(tool: string, args: Json, field: string, expected: Json): Job {
  return { tool, args, check: (value) => assert.deepEqual(value[field], expected) };
}

export function write(root: string, name: string, text: string): void {
  const path = join(root, name), draft = join(root, "draft");
  Deno.mkdirSync(dirname(path), { recursive: true });
  // Renamed into place, so that no call meets half a file.
  Deno.writeTextFileSync(draft, text);
  Deno.renameSync(draft, path);
}

/**
 * A file that is rewritten once it is `every` calls old. It gives the file's version, which is the number of the call
 * that wrote it: no later reply may show an older one.
 */
export function changingFile(root: string, name: string, every: number, textOf: (version: number) => string) {
  let version = 0;
  write(root, name, textOf(version));
  return (n: number): number => {
    if (n - version >= every) write(root, name, textOf(version = n));
    return version;
  };
}

/** `found` is every number in the table, and `acknowledged` those that a reply said were inserted. */
export function checkInserts(found: number[], acknowledged: number[]): void {
  const distinct = new Set(found);
  assert.equal(distinct.size, found.length, "inserts made twice");
  assert.deepEqual(acknowledged.filter((n) => !distinct.has(n)), [], "inserts lost");
}
