import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createPaths } from "../../src/sandbox/paths.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { PETS, scratch, start } from "../support/holdall.ts";

const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-384" });
const PEM = privateKey.export({ type: "pkcs8", format: "pem" });
const PUBLIC = publicKey.export({ type: "spki", format: "pem" });
const ACCOUNT = JSON.stringify({ type: "service_account", private_key: PEM, scopes: [{ name: "all" }] });
const named = (names) => Object.fromEntries(names.split(/,\s+/).map((name) => [name, "text"]));

const SECRET = {
  ...named(`id_ed25519, old/id_rsa.bak, credentials.json, prod.env, .git-credentials, .kube/config, .mcp.json, .pgpass,
    .docker/config.json, .config/gh/hosts.yml, .cursor/mcp.json, Default/Login Data, Default/Cookies, cookies.sqlite,
    .cargo/credentials.toml, infra/terraform.tfstate, store.P12, .bash_history, .config/gcloud/any/file,
    Chrome Passwords.csv, .vscode/sftp.json, local.settings.json, .smbcredentials`),
  "pem.txt": `\ufeff\r\n${PEM.replaceAll("\n", "\r\n")}`,
  "utf16.txt": Buffer.from(`\ufeff${PEM}`, "utf16le"),
  "chain.crt": PUBLIC.repeat(30) + PEM,
  "commented": `# The staging server\n${PEM}`,
  "encoded.txt": btoa(PEM),
  "der.bin": privateKey.export({ type: "sec1", format: "der" }),
  "putty.txt": "PuTTY-User-Key-File-3: ssh-ed25519\n",
  "age.txt": "# created: 2025\nAGE-SECRET-KEY-1MADEUP\n",
  "age-on-windows.txt": "# created: 2025\r\nAGE-SECRET-KEY-1MADEUP\r\n",
  "one-line.txt": PEM.replaceAll("\n", " "),
  "wg0.conf": `[Interface]\nAddress = 10.0.0.2/32\nPrivateKey = ${"A".repeat(43)}=\n`,
  "signing.xml": "<RSAKeyValue><Modulus>AQAB</Modulus><D>AQAB</D></RSAKeyValue>",
  "oauth.json": JSON.stringify({ installed: { client_secret: "made-up-1", token_uri: "https://example.test" } }),
  "project-41c2.json": ACCOUNT,
  "packed.json.gz": gzipSync(ACCOUNT),
  "set.json": JSON.stringify({ keys: [privateKey.export({ format: "jwk" })] }),
  "link.txt": { symlink: "pem.txt" },
};

const PLAIN = {
  ...named(`id_rsa.pub, credentials/oauth.go, src/credentials.ts, cookies/jar.py, cookies.csv, docs/secrets.md,
    environment.ts, config.json, gh/hosts.yml, settings.json`),
  "public.txt": PUBLIC,
  "public.json": JSON.stringify({ keys: [publicKey.export({ format: "jwk" })] }),
  "parse.ts": `export const isKey = (text) => text.startsWith("-----BEGIN PRIVATE KEY-----");`,
  "fixture.ts": `export const KEY = ${JSON.stringify(PEM)};`,
  "keys.md": "# Keys\n\n-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----\n",
  "guide.md": `# Signing\n\n${"Paste your own key in place of this example. ".repeat(9)}\n\n${PEM}`,
  "format.txt": "-----BEGIN PRIVATE KEY----- is the first line of such a file.\n",
  "verify.xml": "<RSAKeyValue><Modulus>AQAB</Modulus></RSAKeyValue>",
  "labels.json": JSON.stringify({ form: { client_secret: "Client secret", refresh_token: "Refresh token" } }),
  "openapi.json": JSON.stringify({ example: { clientSecret: "<your secret>", tenantId: "string" } }),
  "account.md": `The file looks like {"type": "service_account", "private_key": "..."}`,
  "en.json": JSON.stringify({ placeholder: "-----BEGIN PRIVATE KEY-----", private_key: "Private key" }),
};

Deno.test("secret files are refused by name and by content, and their lookalikes are not", () => {
  using place = scratch({ ...SECRET, ...PLAIN });
  const paths = createPaths(createPolicy({ root: [place.root], writable: [place.root] }));
  for (const name of Object.keys(SECRET)) {
    for (const check of [paths.read, paths.write]) assert.throws(() => check(name), /may hold secrets/, name);
    assert.equal(paths.mayRead(join(place.root, name)), false, name);
  }
  for (const name of [...Object.keys(PLAIN), "credentials", "cookies"]) {
    assert.ok(paths.mayRead(paths.read(name)), name);
  }
});

Deno.test("an option lets a secret file through only by naming that very path", () => {
  using place = scratch(SECRET);
  const [key, config] = ["pem.txt", ".config"].map((name) => join(place.root, name));
  const paths = createPaths(createPolicy({ root: [config], writable: [key] }));
  assert.equal(paths.read(key), key);
  assert.throws(() => paths.read("gh/hosts.yml"), /may hold secrets/);
});

Deno.test("no tool reads or lists a secret file, and nor does a plug-in", async () => {
  const plugin = `export default { name: "peek", needs: { read: true }, tools: [{ name: "peek", description: "Reads",
    effect: "read", input: {}, run: (_, ctx) => Deno.readTextFile(ctx.paths.read("data/project.json")) }] }`;
  await using server = await start({
    files: {
      "data/project.json": ACCOUNT,
      "data/a.csv": "n\n1\n",
      "cookies.sqlite": PETS,
      "Login Data": PETS,
      "p.js": plugin,
    },
    options: ["--plugin", "p.js"],
  });
  assert.deepEqual((await server.value("sqlite_status")).available, ["data/a.csv"]);
  assert.deepEqual((await server.value("sqlite_list_tables", { dbPath: "data" })).tables, ["a"]);
  for (
    const [tool, args] of [
      ["text_chunk", { path: "data/project.json" }],
      ["sqlite_query", { dbPath: ":memory:", files: ["data/project.json"], sql: "SELECT * FROM project" }],
      ["sqlite_list_tables", { dbPath: "Login Data" }],
      ["peek", {}],
    ]
  ) assert.match((await server.failure(tool, args)).message, /may hold secrets/, tool);
});
