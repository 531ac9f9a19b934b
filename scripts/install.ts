// deno task install [--prefix DIR]: puts the bundle, a copy of Deno and DIR/bin/holdall in place.
import { mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { BUNDLE_ARGUMENTS } from "../src/sandbox/self.ts";
import { build } from "./build.ts";
import { exec } from "./lib/project.ts";
import { DENO } from "./lib/targets.ts";

const WINDOWS = Deno.build.os === "windows";

/** Returns the launcher's path. */
export async function install(prefix: string): Promise<string> {
  const home = join(prefix, "lib", "holdall");
  const staging = `${home}.new`;
  await build(staging);
  Deno.copyFileSync(Deno.execPath(), join(staging, DENO));
  rmSync(home, { recursive: true, force: true });
  Deno.renameSync(staging, home);
  // Deno analyses each file when it first loads it, which would cost a first scan a second and 130 MB.
  await exec([join(home, DENO), "cache", "--quiet", "--no-config", join(home, "chunks.js")]);

  // cmd reads a script in the console's code page, which may not hold the prefix, so there the paths are relative.
  const quoted = (name: string) =>
    WINDOWS ? `"%~dp0..\\lib\\holdall\\${name}"` : `'${join(home, name).replaceAll("'", `'\\''`)}'`;
  const command = [quoted(DENO), ...BUNDLE_ARGUMENTS, quoted("main.js")].join(" ");
  const launcher = join(prefix, "bin", WINDOWS ? "holdall.cmd" : "holdall");
  mkdirSync(join(prefix, "bin"), { recursive: true });
  rmSync(launcher, { force: true });
  const script = WINDOWS
    ? `@setlocal\r\n@set DENO_NO_UPDATE_CHECK=1\r\n@${command} %*\r\n`
    : `#!/bin/sh\nexport DENO_NO_UPDATE_CHECK=1\nexec ${command} "$@"\n`;
  Deno.writeTextFileSync(launcher, script, { mode: 0o755 });
  return launcher;
}

if (import.meta.main) {
  const { values } = parseArgs({ args: Deno.args, options: { prefix: { type: "string" } } });
  // `deno task` moves to the project's folder, and says here where the user was.
  const prefix = resolve(Deno.env.get("INIT_CWD") ?? ".", values.prefix ?? join(homedir(), ".local"));
  console.log(`Installed ${await install(prefix)}`);
  const bin = join(prefix, "bin");
  if (!Deno.env.get("PATH")?.split(delimiter).includes(bin)) console.log(`Add ${bin} to PATH to run it as "holdall"`);
}
