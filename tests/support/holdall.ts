// Starts the built bundle as a host would, in a scratch folder, behind a real MCP client.
import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BUNDLE, BUNDLED, PROJECT } from "../../scripts/lib/project.ts";

export const MAIN = join(BUNDLE, "main.js");
export const HOLDALL = BUNDLED;
export const ENDLESS = "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s) SELECT count(*) FROM s";
export const PETS = { sql: "CREATE TABLE pets(id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, 'Ash')" };

export function caseFile(path) {
  return join(PROJECT, "tests", "cases", path);
}

/** Writes files given as text, bytes, `{base64}`, `{symlink}`, `{sql}`, or `{copy}` of a path in tests/cases. */
export function lay(root, files = {}) {
  for (const [name, spec] of Object.entries(files)) {
    const path = join(root, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    if (typeof spec === "string") Deno.writeTextFileSync(path, spec);
    else if (spec instanceof Uint8Array) Deno.writeFileSync(path, spec);
    else if (spec.base64 !== undefined) Deno.writeFileSync(path, Uint8Array.fromBase64(spec.base64));
    else if (spec.symlink) symlinkSync(spec.symlink, path);
    else if (spec.copy) cpSync(caseFile(spec.copy), path, { recursive: true });
    else {
      const db = new DatabaseSync(path);
      db.exec(spec.sql);
      db.close();
    }
  }
}

/** A working folder, with a data folder beside it. Use with `using`. */
export function scratch(files) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "holdall-test-" }));
  const root = join(folder, "root");
  Deno.mkdirSync(root);
  lay(root, files);
  const inherited = Object.entries(Deno.env.toObject())
    .filter(([name]) => /^(PATH|HOME|DENO_DIR|XDG_CACHE_HOME|TMPDIR|TEMP|SystemRoot)$/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOLDALL_DATA_DIR: join(folder, "state"),
    TZ: "UTC",
    DENO_NO_UPDATE_CHECK: "1",
  };
  return { folder, root, env, [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }) };
}

/**
 * Use with `await using`. `modern` picks the 2.x client at revision 2026-07-28, `prepare` gets the client before it
 * connects, and `place` is a `scratch()` that outlives this server.
 */
export async function start(
  { files, options = [], env, modern, capabilities = {}, prepare, place, command = HOLDALL } = {},
) {
  const here = place ?? scratch(files);
  const info = { name: "tests", version: "1" };
  const client = modern
    ? new ModernClient(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } })
    : new Client(info, { capabilities });
  const transport = new (modern ? ModernTransport : StdioClientTransport)({
    command: command[0],
    args: [...command.slice(1), ...options],
    cwd: here.root,
    env: { ...here.env, ...env },
    stderr: "pipe",
    maxBufferSize: 256 << 20,
  });
  let stderr = "";
  transport.stderr.on("data", (bytes) => stderr += bytes);
  prepare?.(client);
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${stderr}`);
  });

  const call = (name, args = {}, how) =>
    modern
      ? client.callTool({ name, arguments: args }, how)
      : client.callTool({ name, arguments: args }, undefined, how);
  return {
    client,
    root: here.root,
    pid: transport.pid,
    stderr: () => stderr,
    /** The whole result. `how` takes the SDK's `signal`, `onprogress` and `timeout`. */
    call,
    /** The value of a call that must succeed. */
    async value(name, args, how) {
      const result = await call(name, args, how);
      assert.ok(!result.isError, `${name} failed: ${result.content[0].text}`);
      return result.structuredContent;
    },
    /** `{code, message, hint}` of a call that must fail. */
    async failure(name, args, how) {
      const result = await call(name, args, how);
      assert.ok(result.isError, `${name} did not fail: ${result.content[0].text?.slice(0, 300)}`);
      return JSON.parse(result.content[0].text);
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      if (!place) here[Symbol.dispose]();
    },
  };
}

/** Runs one command line to its end. `input` is text or bytes for stdin. */
export async function runCli(args, { root, env }, { input = "", command = HOLDALL } = {}) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(command[0], {
    args: [...command.slice(1), ...args],
    cwd: root,
    env,
    clearEnv: true,
    ...pipes,
  })
    .spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => {}),
  ]);
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** Polls until `check` gives something truthy, and returns that. */
export async function eventually(check, what, limitMs = 20_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline;) {
    const found = await check();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  assert.fail(`Gave up waiting until ${what}`);
}
