import assert from "node:assert/strict";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { CLIENTS } from "../../src/cli/config/clients.ts";
import { lay, PETS, runCli, scratch, start } from "../support/holdall.ts";
import { AWKWARD, callThrough, WINDOWS, withHome } from "./support.ts";

const NAMES = { dbPath: "pets.db", sql: "SELECT name FROM pets" };

async function entryFor(client, options, place) {
  const { code, stdout, stderr } = await runCli(["config", client, ...options], place);
  assert.equal(code, 0, stderr);
  const settings = client === "codex" ? parseToml(stdout) : JSON.parse(stdout);
  const key = { vscode: "servers", codex: "mcp_servers", opencode: "mcp" }[client] ?? "mcpServers";
  const { command, args = [], env, environment, type } = settings[key].holdall;
  return { command: [command, args].flat(), env: env ?? environment, type };
}

Deno.test("config prints for each client an entry that answers as written, with a bare environment", async () => {
  using place = withHome(scratch({ [`${AWKWARD}/pets.db`]: PETS }));
  const types = { "claude-code": "stdio", "cursor": "stdio", "vscode": "stdio", "opencode": "local" };
  assert.equal(Object.keys(CLIENTS).length, 9);
  let started;
  for (const client of Object.keys(CLIENTS)) {
    const { type, command, env } = await entryFor(client, ["--root", AWKWARD], place);
    assert.equal(type, types[client]);
    // They differ in shape alone, so one start proves them all.
    started ??= { command, env: { ...env } };
    assert.deepEqual({ command, env: { ...env } }, started, client);
  }
  assert.deepEqual((await callThrough(started, "sqlite_query", NAMES)).rows, [["Ash"]]);
  assert.deepEqual([...Deno.readDirSync(place.home)], []);
});

Deno.test("config turns variables and ~ into absolute flags, and leaves out the options of http", async () => {
  using place = withHome(scratch({ "pets.db": PETS }));
  const env = { ...place.env, SQLITE_PATH: "pets.db", PORT: "80" };
  const { command } = await entryFor("Claude Desktop", ["--writable", "~/out"], { ...place, env });
  assert.deepEqual(command.slice(command.indexOf("--db")), [
    ...["--db", join(place.root, "pets.db"), "--writable", join(place.home, "out")],
    ...["--data-dir", place.env.HOLDALL_DATA_DIR],
  ]);
});

Deno.test("config refuses an entry that would not start", async () => {
  using place = withHome(scratch({ "a,b/c": "" }));
  for (
    const [args, reason] of [
      [[], /Name a client.*gemini/],
      [["cursr"], /Did you mean "cursor"/],
      [["cursor", "--root", "My", "Files"], /quote a path/],
      [["cursor", "--root", "none"], /--root takes a folder that exists/],
      [["cursor", "--db", "none.db"], /--db takes a file that exists/],
      [["cursor", "--write", "--modules", "sqlit"], /^holdall: --modules names "sqlit"/],
      [["cursor", "--deno", "--root", "a,b"], /has a comma/],
      [["cherry-studio", "--write"], /paste the entry/],
    ]
  ) {
    const { code, stdout, stderr } = await runCli(["config", ...args], place);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, reason);
  }
  assert.deepEqual([...Deno.readDirSync(place.home)], []);
});

Deno.test("the --deno entry serves its root, and Deno itself refuses it any other file", async () => {
  using place = withHome(scratch({ [`${AWKWARD}/pets.db`]: PETS, "outside.db": PETS }));
  const outside = join(place.root, "outside.db");
  const entry = await entryFor("cursor", ["--deno", "--root", AWKWARD, "--modules", "sqlite,recall"], place);
  assert.deepEqual(entry.command.filter((part) => /^(-A|--allow-\w+)$/.test(part)), []);
  assert.deepEqual((await callThrough(entry, "sqlite_query", NAMES)).rows, [["Ash"]]);
  assert.deepEqual(await callThrough(entry, "recall_save", { key: "a", value: 1 }), { ok: true });

  // With the folder granted in Holdall's own options, only Deno's flags are left to refuse it.
  const widened = { ...entry, command: [...entry.command, "--root", place.root] };
  const { code, message } = await callThrough(widened, "sqlite_query", { ...NAMES, dbPath: outside });
  assert.equal(code, "permission_denied");
  assert.match(message, /Deno refused: Requires read access/);
});

Deno.test("the --deno entry fixes the working folder as its root, and serves every kind of module", async () => {
  using place = withHome(scratch({ "out/pets.db": PETS, "a.csv": "n\n1\n2\n", "a.ts": "export function f() {}" }));
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response("Hello"));
  const address = `127.0.0.1:${site.addr.port}`;
  const { command, env } = await entryFor("gemini", ["--deno", "--writable", "out", "--only-host", address], place);
  await using server = await start({ command, place: { root: place.home, env } });
  assert.equal((await server.value("sqlite_execute", { dbPath: "out/pets.db", sql: "DELETE FROM pets" })).changes, 1);
  assert.deepEqual((await server.value("sqlite_query", { dbPath: "a.csv", sql: "SELECT sum(n) FROM a" })).rows, [[3]]);
  assert.equal((await server.value("webpage_extract", { url: `http://${address}/` })).text, "Hello");
  assert.equal((await server.value("refactor_refs", { symbol: "f" })).definition.file, "a.ts");
  assert.equal((await server.value("get_current_time", { timezone: "UTC" })).timezone, "UTC");
});

Deno.test("config --write keeps the file's other content and a backup, and is safe to run twice", async () => {
  using place = withHome(scratch());
  const before = '\uFEFF{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"other": {"command": "x"} // kept\r\n\t}\r\n}\r\n';
  lay(place.home, { ".cursor/mcp.json": before });
  const file = join(place.home, ".cursor", "mcp.json");
  const write = () => runCli(["config", "cursor", "--write", "--root", "."], place);
  const bytes = (path) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path));

  assert.match((await write()).stdout, /Wrote Holdall's entry/);
  const after = bytes(file);
  assert.match(
    after,
    /^\uFEFF{\r\n\t\/\/ mine\r\n[^]*\t\t"holdall": {\r\n[^]*"other": {\s*"command": "x"\s*} \/\/ kept/,
  );
  assert.doesNotMatch(after, /[^\r]\n/);
  assert.match((await write()).stdout, /is up to date/);
  assert.equal(bytes(file), after);
  assert.equal(bytes(`${file}.holdall-backup`), before);
});

Deno.test("config --write says what an earlier entry still decides", async () => {
  using place = withHome(scratch());
  const env = 'env = { SQLITE_PATH = "old.db", HOLDALL_WRITABLE = "out", HOLDALL_WEB = "open", TC3_ALLOW = "a:b" }';
  lay(place.home, { ".codex/config.toml": `[mcp_servers.holdall]\ncommand = "old"\nenabled = false\n${env}\n` });
  const { code, stderr } = await runCli(["config", "codex", "--write", "--web", "guarded"], place);
  assert.equal(code, 0);
  assert.deepEqual(stderr.match(/^The entry[^.\n]+/gm), [
    "The entry still sets SQLITE_PATH, which acts as --db",
    "The entry still sets HOLDALL_WRITABLE, which acts as --writable",
    "The entry is still turned off",
  ]);
});

Deno.test("config --write leaves a file that it cannot read untouched, and says why", async () => {
  using place = withHome(scratch());
  for (
    const [client, name, content, reason] of [
      ["gemini", ".gemini/settings.json", '{\n"a": 1\n"b": 2}', /not valid JSON \(comma expected on line 3\)/],
      ["gemini", ".gemini/settings.json", new Uint8Array([0xff, 0xfe, 123, 0, 125, 0]), /not saved as UTF-8/],
      ["codex", ".codex/config.toml", 'a = 1\nb = "open\n', /not valid TOML \(.* on line 2\)/],
    ]
  ) {
    lay(place.home, { [name]: content });
    const file = join(place.home, name);
    const before = Deno.readFileSync(file);
    const { code, stderr } = await runCli(["config", client, "--write"], place);
    assert.equal(code, 1);
    assert.ok(stderr.includes(`${file} was left as it is`), stderr);
    assert.match(stderr, reason);
    assert.deepEqual(Deno.readFileSync(file), before);
    assert.equal([...Deno.readDirSync(join(file, ".."))].length, 1);
  }
});

Deno.test(
  "config --write follows a link, keeps the mode, and respects a read-only file",
  { ignore: WINDOWS },
  async () => {
    using place = withHome(scratch());
    const real = join(place.home, "dotfiles", "claude.json");
    lay(place.home, { "dotfiles/claude.json": "{}", ".claude.json": { symlink: real } });
    Deno.chmodSync(real, 0o440);
    assert.match((await runCli(["config", "claude-code", "--write"], place)).stderr, /it is read-only/);
    Deno.chmodSync(real, 0o640);
    assert.equal((await runCli(["config", "claude-code", "--write"], place)).code, 0);
    assert.ok(Deno.lstatSync(join(place.home, ".claude.json")).isSymlink);
    assert.equal(JSON.parse(Deno.readTextFileSync(real)).mcpServers.holdall.type, "stdio");
    assert.equal(Deno.statSync(real).mode & 0o777, 0o640);
  },
);

Deno.test("each client's file is found on each system", () => {
  using place = scratch({ ".config/opencode/opencode.jsonc": "", "AppData/Local/Packages/Claude_x1/a": "" });
  for (
    const [client, os, env, path] of [
      ["claude-desktop", "darwin", {}, "Library/Application Support/Claude/claude_desktop_config.json"],
      [
        "claude-desktop",
        "windows",
        {},
        "AppData/Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json",
      ],
      ["claude-desktop", "windows", { LOCALAPPDATA: "L", APPDATA: "R" }, "R/Claude/claude_desktop_config.json"],
      ["vscode", "linux", {}, ".config/Code/User/mcp.json"],
      ["vscode", "linux", { XDG_CONFIG_HOME: "x" }, "x/Code/User/mcp.json"],
      ["cline", "linux", {}, ".cline/data/settings/cline_mcp_settings.json"],
      ["cline", "linux", { CLINE_MCP_SETTINGS_PATH: "c.json" }, "c.json"],
      ["codex", "linux", { CODEX_HOME: "c" }, "c/config.toml"],
      ["opencode", "darwin", {}, ".config/opencode/opencode.jsonc"],
    ]
  ) {
    const machine = { os, home: place.root, env: (name) => env[name] && join(place.root, env[name]) };
    assert.equal(CLIENTS[client].file(machine), join(place.root, path));
  }
});
