import assert from "node:assert/strict";
import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { json } from "../../src/cli/config/json.ts";
import { mergeEntry } from "../../src/cli/config/merge.ts";
import { toml } from "../../src/cli/config/toml.ts";

const ENTRY = { command: "C:\\我的 tools\\holdall.exe", args: ["--root", 'a "b"'], env: { A: "1" } };
const asJson = (value) => JSON.parse(JSON.stringify(value));

Deno.test("a TOML entry is merged however its table is spelt, and nothing else changes", () => {
  const other = '[mcp_servers.other] # note\ncommand = "x" # why\n';
  for (
    const before of [
      "",
      "# only a comment",
      `model = "m"\nwhen = 1979-05-27\n\n${other}\n[[hooks]]\nrun = """\n[mcp_servers.holdall]\n"""\n`,
      `[mcp_servers.holdall] # ours\ncommand = "old" # path\nargs = [\n  "a",\n]\nenabled = true\n\n# next\n${other}`,
      `[mcp_servers."holdall"]\r\nenabled = true # on\r\n[mcp_servers.holdall.env]\r\nKEY = "k"\r\n`,
      `[mcp_servers.holdall]\n${other}`,
      `[mcp_servers.holdall]\nenv = {}`,
      `[mcp_servers]\nholdall = { command = "old", env = { KEY = "k" } } # inline\n`,
      `[mcp_servers]\nholdall.command = "old"\nother.command = "x"\n`,
      `mcp_servers = { other = { command = "x" } }\n`,
      `mcp_servers.holdall.command = "old" # dotted\n[profile]\na = 1\n`,
      `mcp_servers.other.command = "x"\n`,
      `[mcp_servers.holdall.env]\nKEY = "k"\n`,
      `# top\n[mcp_servers]\nother.command = "x"\n[mcp_servers.holdall.env]\nKEY = "k"\n`,
    ]
  ) {
    const after = mergeEntry(toml, before, "mcp_servers", ENTRY);
    const wanted = asJson(parseToml(before));
    const old = (wanted.mcp_servers ??= {}).holdall;
    wanted.mcp_servers.holdall = { ...old, ...ENTRY, env: { ...old?.env, ...ENTRY.env } };
    assert.deepEqual(asJson(parseToml(after)), wanted, after);
    assert.deepEqual(after.match(/#.*/g), before.match(/#.*/g));
    assert.equal(mergeEntry(toml, after, "mcp_servers", ENTRY), after);
  }
});

Deno.test("a JSON entry is merged beside comments, trailing commas and the client's own settings", () => {
  for (
    const before of [
      "",
      "// only a comment",
      "{ // empty\n}",
      '{\n  // first\n  "theme": "dark", // why\n  /* last */\n}',
      '{"mcp": {\n// none yet\n}}',
      '{"mcp": {"holdall": { // ours\n"command": "old", "autoApprove": ["a"], "env": {"KEY": "k" // secret\n}}}}',
      '{"id": 12345678901234567890, "mcp": {"other": {"command": "x"}, // theirs\n}}',
    ]
  ) {
    const after = mergeEntry(json, before, "mcp", ENTRY);
    const wanted = json.parse(before);
    const old = (wanted.mcp ??= {}).holdall;
    wanted.mcp.holdall = { ...old, ...ENTRY, env: { ...old?.env, ...ENTRY.env } };
    assert.deepEqual(json.parse(after), wanted);
    const kept = /\/[/*].*|\d{20}/g;
    assert.deepEqual(after.match(kept), before.match(kept));
    assert.equal(mergeEntry(json, after, "mcp", ENTRY), after);
  }
});

Deno.test("settings that the entry cannot safely join are refused", () => {
  for (
    const [before, reason] of [
      ["[]", /holds no settings/],
      ['{"mcp": []}', /not a table of servers/],
      ['{"mcp": {}, "mcp": {}}', /given twice/],
      ['{"mcp": {"holdall": {"url": "http://localhost/mcp"}}}', /over HTTP/],
    ]
  ) assert.throws(() => mergeEntry(json, before, "mcp", ENTRY), reason);
});

Deno.test("any argument survives both formats, beside any other settings", () => {
  const args = fc.array(
    fc.string({ unit: fc.oneof(fc.string({ unit: "binary-ascii", maxLength: 1 }), fc.constant("😀")) }),
  );
  const settings = fc.dictionary(fc.stringMatching(/^[a-l]+$/), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(args, settings, fc.constantFrom(0, 4, "\t"), (args, settings, indent) => {
      const entry = { command: "c", args };
      assert.deepEqual(parseToml(mergeEntry(toml, "", "mcp", entry)).mcp.holdall.args, args);
      const after = mergeEntry(json, JSON.stringify(settings, null, indent), "mcp", entry);
      assert.deepEqual(JSON.parse(after), { ...asJson(settings), mcp: { holdall: entry } });
    }),
    { seed: 9 },
  );
});
