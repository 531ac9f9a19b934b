import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import fc from "fast-check";
import { createPaths } from "../../src/sandbox/paths.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { fuzzing } from "../support/fuzz.ts";
import { scratch } from "../support/holdall.ts";

Deno.test("no spelling of a path leads to a file outside the root, or to a secret", () => {
  using place = scratch({
    "file": "open",
    "sub/file": "open",
    ".ssh/file": "closed",
    "../file": "closed",
    "../root2/file": "closed",
    "up": { symlink: ".." },
    "in": { symlink: "sub" },
    "keys": { symlink: ".ssh" },
    "sub/out": { symlink: "../../root2" },
    "sub/chain": { symlink: "../up/root/keys" },
    "dangling": { symlink: "up/missing" },
    "loop": { symlink: "loop" },
  });
  const paths = createPaths(createPolicy({ root: [place.root] }));
  const names = ["file", "sub", ".ssh", "up", "in", "keys", "out", "chain", "dangling", "loop", "root", "root2"];
  const name = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...names, "..", ".", "", "~", place.root, place.folder) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 4 }) },
  );
  let opened = 0;
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 4 }), (parts) => {
      let path;
      try {
        path = paths.read(parts.join("/"));
      } catch (error) {
        return assert.ok(["permission_denied", "invalid_input"].includes(error.code), error.stack);
      }
      assert.ok((path + sep).startsWith(place.root + sep));
      if (existsSync(path)) assert.equal(Deno.realPathSync(path), path);
      for (const file of [path, join(path, "file")].filter((one) => existsSync(one) && Deno.statSync(one).isFile)) {
        assert.equal(Deno.readTextFileSync(file), "open");
        opened++;
      }
    }),
    fuzzing(2000),
  );
  assert.ok(opened > 0);
});
