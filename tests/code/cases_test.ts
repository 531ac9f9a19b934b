// The cases share one server, since loading the compiler costs more than a case. Each replaces the files of the last,
// as a change of branch would.
import assert from "node:assert/strict";
import { join } from "node:path";
import cases from "../cases/code.json" with { type: "json" };
import { lay } from "../support/holdall.ts";
import { mismatch } from "../support/match.ts";
import { codeServer } from "./support.ts";

Deno.test("code cases", async (test) => {
  await using server = await codeServer({});
  const remove = (name) => Deno.removeSync(join(server.root, name), { recursive: true });
  for (const { name, files, steps } of cases) {
    await test.step(name, async () => {
      for (const { name } of [...Deno.readDirSync(server.root)]) remove(name);
      lay(server.root, files);
      for (const step of steps) {
        if (step.call) await check(server, step);
        else if (step.write) lay(server.root, step.write);
        else if (step.remove) remove(step.remove);
        else assert.equal(mismatch(Deno.readTextFileSync(join(server.root, step.file)), step.expect), undefined);
      }
    });
  }
});

async function check(server, { call, with: args, expect, error, mentions = "", hides }) {
  const { isError, content: [{ text }] } = await server.call(call, args), value = JSON.parse(text);
  assert.ok(isError ? [error].flat().includes(value.code) : expect, `${call} gave ${text.slice(0, 400)}`);
  if (!isError) return assert.equal(mismatch(value, expect), undefined);
  assert.match(`${value.message} ${value.hint ?? ""}`, new RegExp(mentions, "isu"));
  assert.ok(!hides || !text.includes(hides), text);
}
