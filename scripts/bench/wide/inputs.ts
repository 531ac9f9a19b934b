// The files, memories and tables that the wide suite calls tools on. No other test or benchmark reads them.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Server } from "../../lib/bare_client.ts";
import { exec } from "../../lib/project.ts";
import { npmPackage } from "../harness.ts";

export interface Size {
  rows: number;
  /** Of a chart, an expression or a list of posts. */
  items: number;
  memories: number;
  /** An npm package with a `lib` folder, one file in it, and a function there. */
  code: { spec: string; file: string; symbol: string };
  /** A Debian package, and its manual in two forms. */
  manual: { name: string; pdf: string; html: string };
}

export const SIZES: Record<string, Size> = {
  small: {
    rows: 500,
    items: 12,
    memories: 50,
    code: { spec: "koa@2.16.0", file: "lib/application.js", symbol: "respond" },
    manual: {
      name: "shared-mime-info",
      pdf: "shared-mime-info/shared-mime-info-spec.pdf",
      html: "shared-mime-info/shared-mime-info-spec.html/x34.html",
    },
  },
  large: {
    rows: 200_000,
    items: 2000,
    memories: 3000,
    code: { spec: "mongoose@8.9.5", file: "lib/model.js", symbol: "lib/helpers/clone.js:clone" },
    manual: { name: "bash-doc", pdf: "bash/bashref.pdf", html: "bash/bashref.html" },
  },
};

/** In SQL that both SQLite and PostgreSQL run. */
export const ridesOf = ({ rows }: Size) =>
  `CREATE TABLE rides AS WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < ${rows})
  SELECT n AS id, 'Dock ' || (n * 31 % 97) AS dock, 'rider' || (n * 7919 % 50021) || '@example.com' AS rider,
  '2025-0' || (1 + n % 9) || '-' || (10 + n % 19) AS day, n * 13 % 3600 AS seconds, n * 37 % 2000 / 8.0 AS fare FROM s`;

/** Fills the working folder of `command`, and the store that it names. */
export async function layInputs(size: Size, command: string[], root: string): Promise<void> {
  const { code, manual } = size, unpacked = `${root}-package`;
  for (const folder of [unpacked, join(root, "out")]) mkdirSync(folder, { recursive: true });
  await exec(["sh", "-c", `apt-get download ${manual.name} && dpkg -x *.deb .`], { cwd: unpacked });
  for (const form of ["pdf", "html"] as const) {
    cpSync(join(unpacked, "usr/share/doc", manual[form]), join(root, `manual.${form}`));
  }
  cpSync(join(await npmPackage(code.spec), "lib"), join(root, "lib"), { recursive: true });
  using db = new DatabaseSync(join(root, "rides.db"));
  db.exec(ridesOf(size));

  const server = await Server.start(command, { cwd: root });
  try {
    const ask = (tool: string, args = {}) => server.value(tool, args, 300_000);
    for (const format of ["csv", "jsonl", "xlsx", "parquet"]) {
      await ask("sqlite_export", { dbPath: "rides.db", sql: "SELECT * FROM rides", path: `rides.${format}` });
    }
    const { chunks } = await ask("text_chunk", { path: "manual.html", chunkSize: 150, limit: size.memories });
    for (const [at, value] of chunks.entries()) await ask("recall_save", { key: `part-${at}`, value });
    await ask("scanner_scan");
    await ask("graph_snapshot");
    for (const id of ["north", "south"]) await ask("patterns_add_node", { id, type: "team", name: id });
  } finally {
    await server.stop();
  }
}
