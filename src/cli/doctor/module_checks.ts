// A real call into each built-in module, with its right answer. They run in this order, on one store.
import { createHmac } from "node:crypto";
import { expect, expectFailure, expectIn } from "./check.ts";
import type { Server } from "./client.ts";
import type { Check, Lab } from "./lab.ts";
import { CODE, odt, pdf, SENTENCE } from "./samples.ts";

async function rows(server: Server, dbPath: string, sql: string): Promise<unknown[][]> {
  return (await server.value<{ rows: unknown[][] }>("sqlite_query", { dbPath, sql })).rows;
}

export function moduleCheck(name: string): Check {
  return async (lab) => await MODULE_CHECKS[name](await lab.start("--only-host", `127.0.0.1:${lab.sitePort}`), lab);
}

export const MODULE_CHECKS: Record<string, (server: Server, lab: Lab) => Promise<void>> = {
  async "sqlite"(server, lab) {
    expect(await rows(server, lab.database("pets.db"), "SELECT name, sqrt(id * 9) FROM pets"), [["Ash", 3]]);
    expect(await rows(server, lab.write("sales.csv", "item,n\na,1\nb,2\n"), "SELECT sum(n) FROM sales"), [[3]]);
  },

  async "sqlite-write"(server, lab) {
    const dbPath = lab.database("out/pets.db");
    await server.value("sqlite_execute", { dbPath, sql: "INSERT INTO pets VALUES (2, 'Elm')" });
    await server.value("sqlite_export", { dbPath, sql: "SELECT name FROM pets", path: "out/names.xlsx" });
    expect(await rows(server, "out/names.xlsx", "SELECT name FROM names"), [["Ash"], ["Elm"]]);
  },

  /** Each driver loads, and gets as far as a port that hangs up. */
  async database(_, lab) {
    using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    (async () => {
      for await (const connection of listener) connection.close();
    })();
    const engines = ["postgres", "mysql", "trino"];
    const urls = engines.map((name) => `--database=${name}=${name}://nobody@127.0.0.1:${listener.addr.port}`);
    const server = await lab.start(...urls);
    for (const database of engines) await expectFailure(server, "database_schema", { database }, "upstream_error");
  },

  async web(server, lab) {
    for (const path of ["/page", "/paper.pdf"]) {
      expectIn((await server.value("webpage_extract", { url: lab.url(path) })).text, SENTENCE);
    }
  },

  async document(server, lab) {
    for (const path of [lab.write("kites.pdf", pdf(SENTENCE)), lab.write("kites.odt", await odt(SENTENCE))]) {
      expectIn((await server.value("document_read", { path, find: "wind" })).matches, SENTENCE);
    }
  },

  async text(server) {
    const { chunks } = await server.value("text_chunk", { text: "one two", unit: "tokens", chunkSize: 2, overlap: 0 });
    expect(chunks, ["one two"]);
  },

  async time(server) {
    const args = { op: "convert", date: "2025-07-01T12:00:00Z", toTimezone: "Europe/London" };
    expect((await server.value("date_calc", args)).result, "2025-07-01T13:00:00+01:00");
  },

  async math(server) {
    expect((await server.value("add_numbers", { a: 0.1, b: 0.2 })).result, 0.3);
    expect((await server.value("calculate", { expression: "sqrt(2)", precision: 5 })).result, "1.4142");
  },

  async jwt(server) {
    const encode = (part: object) => btoa(JSON.stringify(part)).replaceAll("=", "");
    const signed = `${encode({ alg: "HS256" })}.${encode({ sub: "me" })}`;
    const secret = crypto.randomUUID();
    const token = `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
    expect((await server.value("jwt_decode", { token, secret })).verified, true);
  },

  async tencent(server) {
    const { headers } = await server.value("tc3_sign", { secretId: "id", secretKey: "key", timestamp: 1700000000 });
    expectIn(headers, "TC3-HMAC-SHA256 Credential=id/2023-11-14/sms/tc3_request");
  },

  async travel(server) {
    const args = { locations: [{ id: "1", name: "Bay" }], posts: [{ id: "p", locationId: "1", rating: 4, votes: 1 }] };
    expect((await server.value<{ ranking: { heat: number }[] }>("travel_hotspot_rank", args)).ranking[0].heat, 25);
  },

  async health(server) {
    expect((await server.value("health_ping")).ok, true);
  },

  async recall(server) {
    await server.value("recall_save", { key: "kites", value: SENTENCE });
    expect((await server.value("recall_get", { key: "kites" })).value, SENTENCE);
  },

  async patterns(server) {
    for (const id of ["kite", "wind"]) await server.value("patterns_add_node", { id, type: "thing", name: id });
    await server.value("patterns_add_edge", { from: "kite", to: "wind", relationship: "needs" });
    expect((await server.value("patterns_shortest_path", { fromId: "kite", toId: "wind" })).length, 1);
  },

  async beacon(server) {
    expect((await server.value("beacon_search", { query: "steady" })).count, 1);
  },

  async query(server) {
    expect((await server.value("query_find", { type: "thing" })).count, 2);
  },

  async export(server) {
    expectIn((await server.value("graph_export", { format: "dot" })).output, "needs");
  },

  async diff(server) {
    await server.value("graph_snapshot");
    await server.value("patterns_add_node", { id: "string", type: "thing", name: "string" });
    expect((await server.value<{ nodes: { added: unknown[] } }>("graph_diff")).nodes.added.length, 1);
  },

  async stats(server) {
    expect((await server.value("graph_stats")).totalEdges, 1);
  },

  async scanner(server, lab) {
    for (const [name, text] of Object.entries(CODE)) lab.write(name, text);
    expect((await server.value("scanner_scan")).errors, []);
    const { results } = await server.value("query_find", { type: "function" });
    for (const name of ["greet", "in_python", "inGo", "in_rust", "inJava"]) expectIn(results, name);
  },

  async refactor(server) {
    expectIn((await server.value("refactor_refs", { symbol: "greet" })).references, "app.ts:hello");
  },

  async prompt(server) {
    expectIn((await server.value("prompt_build", { symbol: "greet" })).prompt, "name.trim()");
  },

  async code(server) {
    expectIn((await server.value("code_impact", { symbol: "greet" })).callers, "app.ts:hello");
  },
};
