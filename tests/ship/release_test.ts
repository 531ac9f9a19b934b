import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE, PROJECT } from "../../scripts/lib/project.ts";
import { programName, TARGETS } from "../../scripts/lib/targets.ts";
import { completeRelease } from "../../scripts/pack/release.ts";
import { VERSION } from "../../src/core/version.ts";
import { lay, scratch } from "../support/holdall.ts";

const read = (...path) => Deno.readTextFileSync(join(...path));

Deno.test("every file names the same version of Holdall, and of Deno", () => {
  const server = JSON.parse(read(PROJECT, "server.json"));
  const versions = [JSON.parse(read(PROJECT, "deno.json")).version, server.version, server.packages[0].version];
  assert.deepEqual(versions, [VERSION, VERSION, VERSION]);
  assert.ok(server.description.length <= 100);
  const [, deno] = /deno@([\d.]+)/.exec(read(PROJECT, ".ci/run"));
  assert.ok(read(PROJECT, ".github/workflows/release.yml").includes(`DENO_VERSION: ${deno}\n`));
});

Deno.test("the release workflow builds every target", () => {
  assert.deepEqual(read(PROJECT, ".github/workflows/release.yml").match(/(?<={ target: )[\w-]+/g), TARGETS);
});

Deno.test("a release gets its checksums and its owner's server.json, and is refused while a file is missing", () => {
  const names = TARGETS.flatMap((target) => [programName(`holdall-${target}`, target), `holdall-${target}.mcpb`]);
  using place = scratch(Object.fromEntries(names.map((name) => [name, name])));
  assert.throws(() => completeRelease(place.root, "acme/holdall"), /lacks holdall-.*tgz, holdall-bundle/);
  lay(place.root, { [`holdall-${VERSION}.tgz`]: "", "holdall-bundle.tar.gz": "" });
  completeRelease(place.root, "acme/holdall");

  const sum = createHash("sha256").update(names[1]).digest("hex");
  const { name, packages } = JSON.parse(read(place.root, "server.json"));
  assert.equal(name, "io.github.acme/holdall");
  assert.equal(packages[1].identifier, `https://github.com/acme/holdall/releases/download/v${VERSION}/${names[1]}`);
  assert.equal(packages[1].fileSha256, sum);
  const sums = read(place.root, "SHA256SUMS").trim().split("\n");
  assert.ok(sums.includes(`${sum}  ${names[1]}`));
  assert.equal(sums.length, names.length + 3);
});

Deno.test("the bundle carries the licences of the packages in it, and of no test tool", () => {
  const notices = read(BUNDLE, "THIRD_PARTY_NOTICES.txt");
  assert.match(notices, /^zod [\d.]+\n\nMIT License/m);
  assert.match(notices, /^@modelcontextprotocol\/core /m, "a dependency of a dependency");
  assert.match(notices, /SIL OPEN FONT LICENSE/i, "the licence of a package's data");
  assert.doesNotMatch(notices, /^fast-check /m);
});

Deno.test("the bundle has every `using` of the source", () => {
  const count = (folder, pattern) =>
    readdirSync(folder, { recursive: true }).filter((name) => /\.[jt]s$/.test(name))
      .flatMap((name) => read(folder, name).match(pattern) ?? []).length;
  const written = count(join(PROJECT, "src"), /^ *(await )?using \w+ = /gm);
  assert.ok(count(BUNDLE, /(^ *|[{;}])(await )?using [\w$]+ ?=/gm) >= written);
});
