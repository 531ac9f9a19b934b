import assert from "node:assert/strict";
import fc from "fast-check";
import { camelCase, OPTIONS, parseCommandLine } from "../../src/cli/options.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { fuzzing } from "../support/fuzz.ts";

const flags = Object.keys(OPTIONS).map((name) => `--${name}`);
const text = fc.oneof(
  fc.string({ unit: "binary" }).map((value) => value.replaceAll("\0", "")),
  fc.constantFrom("", "-", "--", "call", "~", ".", "0", "1e9", "[]", '["a",1]', '["a', "--__proto__", "-h", "-xyz"),
);

Deno.test("any command line and environment gives a policy or a usage error", () => {
  const word = fc.oneof(
    text,
    fc.constantFrom(...flags),
    fc.tuple(fc.constantFrom(...flags), text).map((pair) => pair.join("=")),
  );
  fc.assert(
    fc.property(
      fc.array(word, { maxLength: 5 }),
      fc.func(fc.option(text, { nil: undefined, freq: 2 })),
      fc.nat(8),
      (args, env, few) => {
        try {
          const { options } = parseCommandLine(
            args,
            ["call"],
            (name) => name.length % 9 === few ? env(name) : undefined,
          );
          assert.ok(createPolicy(options).timeoutMs > 0);
        } catch (error) {
          assert.equal(error.name, "StartupError", error.stack);
        }
      },
    ),
    fuzzing(300),
  );
});

Deno.test("a value reaches its option unchanged", () => {
  const valued = Object.entries(OPTIONS).filter(([, { value, command }]) => value && !command);
  fc.assert(
    fc.property(fc.constantFrom(...valued), text.filter(Boolean), ([name, { repeats }], value) => {
      const { options } = parseCommandLine([`--${name}=${value}`], [], () => undefined);
      assert.deepEqual(options, { [camelCase(name)]: repeats ? [value] : value });
    }),
    fuzzing(300),
  );
});
