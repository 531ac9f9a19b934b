// deno task demo [PICTURE]: a real MCP client asks Holdall about a sample database and a CSV file, and saves a chart.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { display } from "../src/cli/display.ts";
import { selfCommand } from "../src/sandbox/self.ts";
import { connectClient } from "./lib/client.ts";

const STEPS: { question: string; tool: string; args: Record<string, unknown>; refused?: true }[] = [
  { question: "What data is there?", tool: "sqlite_status", args: {} },
  { question: "Use the bakery's database.", tool: "sqlite_open", args: { path: "bakery.db" } },
  { question: "What is in it?", tool: "sqlite_list_tables", args: {} },
  {
    question: "Which products earn the most?",
    tool: "sqlite_query",
    args: {
      sql: "SELECT p.name, sum(quantity * price_cents) / 100.0 AS earned, median(quantity) AS usual_order " +
        "FROM sale JOIN product p ON p.id = product_id GROUP BY 1 ORDER BY 2 DESC",
    },
  },
  {
    question: "Who met the targets in this spreadsheet export, with its title, semicolons and decimal commas?",
    tool: "sqlite_query",
    args: {
      files: ["targets.csv"],
      sql: "SELECT c.name, sum(quantity * price_cents) / 100.0 AS spent, target, agreed FROM sale " +
        "JOIN product p ON p.id = product_id JOIN customer c ON c.id = customer_id " +
        "JOIN targets t ON t.customer = c.name GROUP BY 1 ORDER BY spent - target DESC",
    },
  },
  { question: "Delete the sales.", tool: "sqlite_query", args: { sql: "DELETE FROM sale" }, refused: true },
  {
    question: "Chart each month's takings by product.",
    tool: "sqlite_chart",
    args: {
      kind: "bar",
      title: "Monthly takings by product",
      sql: "SELECT substr(day, 1, 7) AS Month, p.name AS Product, sum(quantity * price_cents) / 100.0 AS Takings " +
        "FROM sale JOIN product p ON p.id = product_id WHERE day < '2026-04' GROUP BY 1, 2",
    },
  },
];

const root = Deno.makeTempDirSync({ prefix: "holdall-demo-" });
try {
  const db = new DatabaseSync(join(root, "bakery.db"));
  db.exec(Deno.readTextFileSync(new URL("demo_shop.sql", import.meta.url)));
  db.close();
  Deno.copyFileSync(new URL("demo_targets.csv", import.meta.url), join(root, "targets.csv"));

  const options = ["--root", root, "--data-dir", join(root, "state"), "--log-level", "warn"];
  const client = await connectClient([...selfCommand(), ...options]);
  console.log(`Connected over stdio. Holdall offers ${(await client.listTools()).tools.length} tools.`);
  for (const { question, tool, args, refused } of STEPS) {
    const result = await client.callTool({ name: tool, arguments: args });
    const [{ text }, image] = result.content as [{ text: string }, { data: string }?];
    console.log(`\n# ${question}\n> ${tool} ${JSON.stringify(args)}\n${display(JSON.parse(text))}`);
    if (image) {
      const path = Deno.args[0] ?? join(Deno.makeTempDirSync({ prefix: "holdall-chart-" }), "chart.png");
      Deno.writeFileSync(path, Uint8Array.fromBase64(image.data));
      console.log(`The picture is in ${path}`);
    }
    if (Boolean(result.isError) !== Boolean(refused)) Deno.exitCode = 1;
  }
  await client.close();
} finally {
  Deno.removeSync(root, { recursive: true });
}
