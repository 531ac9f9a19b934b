// What it takes to run the commands on a page of the manual.
import { delimiter, join } from "node:path";
import { isInstalled, startPostgres } from "../../scripts/lib/database_servers.ts";
import { PROJECT } from "../../scripts/lib/project.ts";
import { HOLDALL } from "../support/holdall.ts";

export const HAS_POSTGRES = Deno.build.os === "linux" && isInstalled("postgres");

export function blocksOf(text) {
  const fenced = /^(?: *<!-- (needs|run by): (.+) -->\n+)? *```(.*)\n([^]*?)^ *```$/gm;
  return [...text.matchAll(fenced)].map(([, marker, detail, language, code]) => ({ marker, detail, language, code }));
}

/** The place with `holdall`, `deno` and `npx` on PATH. */
export function withCommands(place) {
  const bin = join(place.folder, "bin");
  Deno.mkdirSync(bin);
  const quoted = (command) => command.map((part) => `'${part.replaceAll("'", `'\\''`)}'`).join(" ");
  const shim = (name, body) => Deno.writeTextFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  shim("holdall", `exec ${quoted(HOLDALL)} "$@"`);
  // The test tasks are what runs this file, and .ci/run starts them as the docs say.
  shim("deno", `case "$1 $2" in "task test" | "task test:ship") exit ;; esac\nexec ${quoted([Deno.execPath()])} "$@"`);
  // .ci/run fetches Deno this way. Any other use of npx would be a download.
  const [, version] = /deno@([\d.]+)/.exec(Deno.readTextFileSync(join(PROJECT, ".ci/run")));
  shim(
    "npx",
    `[ "$1 $2" = "-y deno@${version}" ] || { echo "unexpected: npx $*" >&2; exit 1; }\nshift 2\nexec deno "$@"`,
  );
  return { ...place, env: { ...place.env, PATH: bin + delimiter + place.env.PATH } };
}

/** A PostgreSQL server with the guide's orders, and the read-only login of docs/databases.md. */
export async function startShop() {
  const server = await startPostgres();
  const login = /-- PostgreSQL\n([^]*?)^--/m.exec(Deno.readTextFileSync(join(PROJECT, "docs/databases.md")))[1];
  await server.admin("CREATE DATABASE shop");
  const orders = Deno.readTextFileSync(join(PROJECT, "examples/bakery/orders.sql"));
  await server.admin(orders + login.replace("…", "PASSWORD"), "shop");
  return server;
}
