import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "../../../scripts/build.ts";
import { compile } from "../../../scripts/compile.ts";
import { scratch } from "../../support/holdall.ts";

// Any Linux program can stand in for Deno's runtime, which would be a download. The result cannot be run.
Deno.test("a compiled binary embeds every bundled file whole", { ignore: Deno.build.os !== "linux" }, async () => {
  using place = scratch();
  const bundle = join(place.folder, "bundle");
  await build(bundle);
  // As text, which is searched many times faster than bytes.
  const binary = readFileSync(
    await compile(bundle, Deno.build.target, place.root, { DENORT_BIN: "/bin/true" }),
    "latin1",
  );
  const missing = readdirSync(bundle)
    .filter((name) => !binary.includes(`"${name}"`) || !binary.includes(readFileSync(join(bundle, name), "latin1")));
  assert.deepEqual(missing, []);
  assert.ok(binary.includes("worker-options"));
});
