// One or more calls to every tool. A name is the tool's, and then what sets the call apart.
import type { Json } from "../../lib/bare_client.ts";
import type { Size } from "./inputs.ts";

export function callsFor({ items, code: { file, symbol } }: Size, site: string): Record<string, Json> {
  const dbPath = "rides.db", sql = "SELECT dock, count(*), avg(fare) FROM rides GROUP BY dock";
  const each = (formats: string, tool: string, argsOf: (format: string) => Json) =>
    Object.fromEntries(formats.split(" ").map((format) => [`${tool} ${format}`, argsOf(format)]));
  const list = <T>(make: (n: number) => T) => Array.from({ length: items }, (_, n) => make(n));
  const part = (value: Json) =>
    new TextEncoder().encode(JSON.stringify(value)).toBase64({ alphabet: "base64url", omitPadding: true });
  const change = { sql: "UPDATE rides SET seconds = seconds + 1 WHERE id % 10 = 0" };
  const edge = { from: "north", to: "south", relationship: "asks" };
  return {
    "sqlite_manual": {},
    "sqlite_open": { path: dbPath },
    "sqlite_close": {},
    "sqlite_status": {},
    "sqlite_list_tables db": { dbPath },
    "sqlite_list_tables csv": { dbPath: "rides.csv" },
    "sqlite_describe_table": { dbPath, table_name: "rides" },
    ...each("db csv jsonl xlsx parquet", "sqlite_query", (format) => ({ dbPath: `rides.${format}`, sql })),
    "sqlite_profile": { dbPath, table_name: "rides" },
    "sqlite_chart": { dbPath, sql: `SELECT seconds, fare FROM rides LIMIT ${items}`, kind: "scatter" },
    "sqlite_execute": { dbPath, ...change },
    ...each("csv xlsx parquet", "sqlite_export", (format) => ({
      dbPath,
      sql: "SELECT * FROM rides",
      path: `out/rides.${format}`,
      overwrite: true,
    })),
    "database_schema": {},
    "database_query": { sql },
    "database_execute": change,
    "webpage_extract": { url: `${site}/manual.html` },
    ...each("html pdf", "document_read", (format) => ({ path: `manual.${format}` })),
    "document_read find": { path: "manual.html", find: "how a file name is matched" },
    ...each("chars tokens", "text_chunk", (unit) => ({ path: "manual.html", unit })),
    "get_current_time": { timezone: "Asia/Kathmandu" },
    "date_calc": {
      op: "add_business_days",
      date: "3 March 2025",
      days: items,
      holidays: list((n) => `${2025 + (n >> 3)}-0${1 + n % 8}-15`),
    },
    "add_numbers": { a: 0.1, b: 0.2 },
    "calculate": { expression: list((n) => `${n}.5`).slice(0, 500).join("+") },
    "jwt_decode": { token: `${part({ alg: "HS256" })}.${part({ groups: list(String) })}.${part("x")}`, secret: "s" },
    "tc3_sign": { secretId: "id", secretKey: "key", payload: { PhoneNumberSet: list((n) => `+1555${n}`) } },
    "travel_hotspot_rank": {
      locations: list((n) => ({ id: n, name: `Place ${n}` })).slice(0, 200),
      posts: list((n) => ({ id: n, locationId: n % 200, votes: n % 9 })),
    },
    "health_ping": {},
    "recall_save": { key: "latest", value: list(String) },
    "recall_get": { key: "part-7" },
    "recall_query": { pattern: "part-%" },
    "recall_delete": { key: "latest" },
    "beacon_search": { query: "how a file name is matched" },
    "beacon_reindex": {},
    "patterns_add_node": { id: "east", type: "team", name: "East" },
    "patterns_add_edge": edge,
    "patterns_add_note": { entity: file, note: "Ask before changing it" },
    "patterns_query": { nodeId: file },
    "patterns_neighbors": { id: file },
    "patterns_traverse": { startId: file },
    "patterns_shortest_path": { fromId: file, toId: "north" },
    "patterns_delete": edge,
    "query_find": { type: "function", sort: "-complexity" },
    "query_find unused": { unused: true },
    "graph_export": { format: "mermaid", type: "file" },
    "graph_diff": {},
    "graph_snapshot": { name: "again" },
    "graph_snapshots": {},
    "graph_stats": {},
    "scanner_scan": { force: true },
    "scanner_watch": {},
    "scanner_unwatch": {},
    "refactor_refs": { symbol },
    "refactor_rename_impact": { symbol, newName: "renamed" },
    "prompt_build": { symbol },
    "code_outline": {},
    "code_outline file": { path: file },
    "code_impact": { symbol },
  };
}
