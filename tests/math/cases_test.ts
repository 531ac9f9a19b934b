// These cover the time, jwt, tencent, travel and text modules too. None of those keeps anything between calls, so
// cases with the same environment share a server, whose start is most of what a case costs.
import assert from "node:assert/strict";
import chunk from "../cases/chunk.json" with { type: "json" };
import utilities from "../cases/utilities.json" with { type: "json" };
import { lay, start } from "../support/holdall.ts";
import { mismatch } from "../support/match.ts";

for (const [name, cases] of Map.groupBy([...utilities, ...chunk], ({ env = {} }) => JSON.stringify(env))) {
  Deno.test(`utilities, with the environment ${name}`, async (t) => {
    await using server = await start({ env: cases[0].env });
    for (const { name, files, steps } of cases) {
      await t.step(name, async () => {
        lay(server.root, files);
        const root = JSON.stringify(server.root).slice(1, -1);
        for (const step of JSON.parse(JSON.stringify(steps).replaceAll("$ROOT", root))) {
          judge(await server.call(step.call, step.with), step);
        }
      });
    }
  });
}

function judge({ content: [{ text }], isError, structuredContent }, { expect, error, mentions = "", hides }) {
  const value = JSON.parse(text);
  if (hides) assert.ok(!text.includes(hides), text);
  if (isError) {
    assert.ok([error].flat().includes(value.code), text);
    return assert.match(`${value.message} ${value.hint ?? ""}`, new RegExp(mentions, "isu"));
  }
  assert.ok(expect, text);
  assert.deepEqual(structuredContent, value);
  assert.equal(mismatch(value, expect), undefined);
}
