// Jobs on databases and data files. Peers are asked for only the tables that a question needs, where they allow it.
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { startPostgres } from "../../lib/database_servers.ts";
import { type Bench, dataPath, modernNode, npmPackage } from "../harness.ts";
import { chinook, contenders } from "../suites/databases.ts";
import { type Call, type Field, inTurn } from "./job.ts";

const NEEDED = ["InvoiceLine", "Track", "Album", "Artist"];
const BEST_ARTIST = 'SELECT r."Name", sum(l."UnitPrice" * l."Quantity") AS earned FROM "InvoiceLine" l ' +
  'JOIN "Track" USING ("TrackId") JOIN "Album" USING ("AlbumId") JOIN "Artist" r USING ("ArtistId") ' +
  "GROUP BY 1 ORDER BY 2 DESC LIMIT 1";
const INVOICES = "SELECT InvoiceId, InvoiceDate, BillingCity, Total FROM Invoice WHERE BillingCountry = 'USA'";

/** DBHub's "progressive disclosure": the names, and then the tables of interest in full. */
const explore = (sql: string) =>
  inTurn(
    ["search_objects", { object_type: "table", detail_level: "names" }],
    ...NEEDED.map((pattern): Parameters<Call> => [
      "search_objects",
      { object_type: "table", pattern, detail_level: "full" },
    ]),
    ["execute_sql", { sql }],
  );

const narrowed = (sql: string) =>
  inTurn(
    ["list_tables", { output_format: "simple" }],
    ["list_tables", { table_names: NEEDED.join() }],
    ["execute_sql", { sql }],
  );

export async function sqliteField({ holdall, scratch }: Bench): Promise<Field> {
  const node = await modernNode(), sql = BEST_ARTIST.replaceAll('"', "");
  const main = async (spec: string) => [node, join(await npmPackage(spec), "dist/index.js")];
  const copy = (name: string) => {
    Deno.writeFileSync(join(scratch, `${name}.db`), Deno.readFileSync(dataPath("chinook.sqlite")));
    return join(scratch, `${name}.db`);
  };
  const dbhub = [...await main("@bytebase/dbhub@1.4.0"), "--transport", "stdio", "--dsn", `sqlite://${copy("dbhub")}`];
  const everyone = (ours: string, sql: string) => ({
    "Holdall": inTurn([ours, { sql }]),
    "DBHub": inTurn(["execute_sql", { sql }]),
    "easy-sqlite-mcp": inTurn([ours, { sql }]),
  });
  return {
    servers: {
      "Holdall": await Server.start([holdall, "--db", copy("ours"), "--writable", "ours.db"], { cwd: scratch }),
      "DBHub": await Server.start(dbhub, { cwd: scratch }),
      "easy-sqlite-mcp": await Server.start(await main("easy-sqlite-mcp@1.1.3"), {
        env: { SQLITE_PATH: copy("easy") },
      }),
    },
    jobs: [{
      name: "Learn a SQLite schema and answer a question",
      answer: ["Milliseconds", "Iron Maiden", /138\.(6|59)/],
      scripts: {
        "Holdall": inTurn(["sqlite_list_tables"], ["sqlite_query", { sql }]),
        "DBHub": explore(sql),
        "easy-sqlite-mcp": inTurn(
          ["sqlite_list_tables"],
          ...NEEDED.map((table_name): Parameters<Call> => ["sqlite_describe_table", { table_name }]),
          ["sqlite_query", { sql }],
        ),
      },
    }, {
      name: "List 91 invoices",
      answer: [/(?:00:00:00[^]+?){91}/, "Tucson"],
      scripts: everyone("sqlite_query", INVOICES),
    }, {
      name: "Change a price",
      answer: [/\b130\b/],
      scripts: everyone("sqlite_execute", "UPDATE Track SET UnitPrice = 1.29 WHERE GenreId = 2"),
    }],
  };
}

export async function postgresField(bench: Bench, cleanUp: AsyncDisposableStack): Promise<Field> {
  const postgres = cleanUp.use(await startPostgres());
  await postgres.admin(`CREATE ROLE reader LOGIN PASSWORD 'reader'; GRANT pg_read_all_data TO reader; ${chinook()}`);
  const servers: Field["servers"] = {};
  for (const [who, { start }] of Object.entries(await contenders(bench, postgres.port))) servers[who] = await start();
  return {
    servers,
    jobs: [{
      name: "Learn a PostgreSQL schema and answer a question",
      answer: ["Milliseconds", "Iron Maiden", "138.6"],
      scripts: {
        Holdall: inTurn(["database_schema"], ["database_query", { sql: BEST_ARTIST }]),
        DBHub: explore(BEST_ARTIST),
        Toolbox: narrowed(BEST_ARTIST),
      },
    }],
  };
}

/** Twelve monthly exports, with amounts as a shop's software writes them. It gives their total. */
function layExports(folder: string): number {
  Deno.mkdirSync(folder);
  const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
  let cents = 0;
  for (let month = 1; month <= 12; month++) {
    const rows = Array.from({ length: 400 }, (_, n) => {
      const amount = (n * 7919 + month * 104_729) % 250_000, region = ["North", "South", "East", "West"][n % 4];
      cents += amount;
      return `${month * 1000 + n},${month}/${1 + n % 28}/2025,${region},Client ${n % 37},"${
        money.format(amount / 100)
      }"`;
    });
    Deno.writeTextFileSync(join(folder, `2025-${month}.csv`), ["Order,Date,Region,Client,Amount", ...rows].join("\n"));
  }
  return cents / 100;
}

export async function exportsField({ holdall, scratch }: Bench): Promise<Field> {
  const total = layExports(join(scratch, "sales")), files = ["sales/*.csv"];
  const duckdb = join(await npmPackage("@seed-ship/duckdb-mcp-native@1.6.2"), "dist/server/mcp-server.js");
  const env = { MCP_CACHE_DIR: join(scratch, "cache"), HOME: scratch };
  return {
    servers: {
      "Holdall": await Server.start([holdall, "--root", scratch]),
      "duckdb-mcp-native": await Server.start([await modernNode(), duckdb], { cwd: scratch, env }),
    },
    jobs: [{
      name: "Total a year of exports",
      answer: [String(total)],
      scripts: {
        "Holdall": inTurn(
          ["sqlite_list_tables", { files }],
          ["sqlite_query", { files, sql: "SELECT round(sum(Amount), 2) AS total FROM sales" }],
        ),
        // A few rows show both the columns and how the amounts are written.
        "duckdb-mcp-native": inTurn(
          ["query_duckdb", { sql: "SELECT * FROM 'sales/*.csv' LIMIT 3" }],
          ["query_duckdb", {
            sql: "SELECT round(sum(translate(Amount, '$,', '')::DOUBLE), 2) AS total FROM 'sales/*.csv'",
          }],
        ),
      },
    }],
  };
}
