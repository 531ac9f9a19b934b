import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { replaceFile } from "../../../src/modules/memory/graph/scanned.ts";
import { graphStore } from "../../../src/modules/memory/graph/store.ts";
import { apiFor } from "../../../src/modules/memory/plugin_apis.ts";
import { scratch, start } from "../../support/holdall.ts";

/** Not the scanner, whose cell would start beside each server's. */
const MODULES = "recall,patterns,beacon,query,export,diff,stats,sqlite";

/** A server with every memory module, on the store that `storeDir` and `storeFile` name. */
export function startAll({ options = [], ...rest } = {}) {
  return start({ options: ["--modules", MODULES, "--store", "test", ...options], ...rest });
}

/**
 * A `Deno.test` whose tests share one server, since starting it costs more than they do. Each gets the server and its
 * place, with no store yet. Windows cannot delete a store that is open, so there each test has a new server.
 */
export function sharingServer() {
  let place, server;
  const stop = async () => {
    await server?.[Symbol.asyncDispose]();
    server = undefined;
  };
  const restart = async () => {
    await stop();
    return server = await startAll({ place });
  };
  Deno.test.beforeAll(() => void (place = scratch()));
  Deno.test.afterAll(() => stop().then(place[Symbol.dispose]));
  return (name, test) =>
    Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
      if (Deno.build.os === "windows") await stop();
      rmSync(place.env.HOLDALL_DATA_DIR, { recursive: true, force: true });
      await test(server ?? await restart(), place, restart);
    });
}

export const storeDir = (place) => join(place.env.HOLDALL_DATA_DIR, "stores", "test");
export const storeFile = (place) => join(storeDir(place), "store.sqlite");

/** The plug-ins' APIs in this process, on the same store as `startAll`. Use with `using`. */
export function openGraph(place) {
  const ctx = { policy: { storeDir: storeDir(place), timeoutMs: 30_000 }, emit() {} };
  const store = graphStore(ctx);
  const apis = ["recall", "patterns", "beacon", "query", "export", "diff", "stats"].map((
    name,
  ) => [name, apiFor(name, ctx)]);
  const scan = (file, graph) => store.writeDerived((db) => replaceFile(db, file, graph));
  return { store, scan, ...Object.fromEntries(apis), [Symbol.dispose]: () => store.close() };
}

/** Runs `work` and then undoes it, so that a property's runs can share one store. */
export function tentatively(store, work) {
  store.writeDerived((db) => {
    db.exec("SAVEPOINT run");
    work();
    db.exec("ROLLBACK TO run");
  });
}

export function alter(place, sql) {
  const db = new DatabaseSync(storeFile(place), { timeout: 5000 });
  db.exec(sql);
  db.close();
}

export const node = (id, metadata) => ({ id, type: "step", name: id, ...metadata && { metadata } });
export const edge = (from, to, relationship = "next") => ({ from, to, relationship });

/** Every page of a tool's reply. Each must fit the budget, unless it holds one value that cannot. */
export async function pages(server, tool, args) {
  const all = [await server.value(tool, args)];
  while (all.at(-1).truncated) all.push(await server.value(tool, { ...args, offset: all.at(-1).nextOffset }));
  for (const page of args.limit || args.maxResults ? [] : all) {
    const text = JSON.stringify(page);
    assert.ok(Buffer.byteLength(text) <= 16_000 || /(.)\1{20000}/.test(text), `${tool} gave ${text.length} characters`);
  }
  return all;
}
