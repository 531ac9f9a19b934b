import assert from "node:assert/strict";
import { join } from "node:path";
import { PROJECT } from "../../scripts/lib/project.ts";
import { scratch } from "../support/holdall.ts";

const core = (file) => JSON.stringify(import.meta.resolve(`../../src/core/${file}`));

// A line that does compile fails the check, since its error is expected.
const MISTAKES = [
  'await cell.add("1", 2)',
  "await cell.add(1)",
  "await cell.subtract(1, 2)",
  "(await cell.add(1, 2)).total",
  "(await cell.add(1, 2)).sum.toUpperCase()",
  "await cell.givesMap()",
  "await cell.takesBytes(new Uint8Array())",
  "await cell.lacksContext(1)",
  "await cell.asks((word: number) => Promise.resolve(word > 0))",
];

Deno.test("a wrong argument or result across a cell's boundary does not compile", async () => {
  using place = scratch({
    "tool.ts": `import type { Call } from ${core("call.ts")};
      import { defineCell } from ${core("cell.ts")};
      import type { Context } from ${core("context.ts")};
      const service = {
        add: (_: Context, a: number, b: number) => ({ sum: a + b }),
        asks: (_: Context, confirm: (word: string) => Promise<boolean>) => confirm("go"),
        givesMap: (_: Context) => ({ byName: new Map<string, number>() }),
        takesBytes: (_: Context, bytes: Uint8Array) => bytes.length,
        lacksContext: (a: number) => a,
      };
      export async function run(call: Call): Promise<number> {
        const cell = call.in(defineCell({ name: "test", needs: {}, load: () => Promise.resolve(service) }));
        ${MISTAKES.map((line) => `// @ts-expect-error\n${line};`).join("\n")}
        return await cell.asks((word) => Promise.resolve(word === "go")) ? (await cell.add(1, 2)).sum : 0;
      }`,
  });
  const args = ["check", "--quiet", "--config", join(PROJECT, "deno.json"), join(place.root, "tool.ts")];
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.equal(code, 0, new TextDecoder().decode(stderr));
});
