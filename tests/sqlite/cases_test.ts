// Starting a server costs more than a case does, so cases with the same options take turns on one.
import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { lay, scratch, start } from "../support/holdall.ts";
import { mismatch } from "../support/match.ts";
import { patiently } from "./patiently.ts";

const cases = ["sql.json", "data.json"]
  .flatMap((file) => JSON.parse(Deno.readTextFileSync(new URL(`../cases/${file}`, import.meta.url))))
  // Windows allows no "?" in a name.
  .filter(({ files = {} }) => Deno.build.os !== "windows" || !Object.keys(files).join().includes("?"));

const canShare = ({ options = [], env, steps }) =>
  !env && !steps.some((step) => step.restart) && ["", "--writable ."].includes(options.join(" "));

for (const [options, group] of Map.groupBy(cases.filter(canShare), ({ options = [] }) => options.join(" "))) {
  Deno.test(`cases with ${options || "no options"}`, async (t) => {
    await using server = await start({ options: group[0].options });
    for (const spec of group) {
      await t.step(spec.name, () => {
        lay(server.root, spec.files);
        return runSteps(server, withRoot(spec.steps, server.root));
      });
      await server.value("sqlite_close");
      // Windows cannot delete a file that the server still has open.
      for (const name of readdirSync(server.root)) {
        rmSync(join(server.root, name), { recursive: true, maxRetries: 20 });
      }
    }
  });
}

for (const spec of cases.filter((spec) => !canShare(spec))) {
  const run = async (seconds) => {
    using place = scratch(spec.files);
    const { options = [], env, steps } = withRoot(spec, place.root);
    const timed = options.map((word, at) => options[at - 1] === "--timeout" ? String(seconds) : word);
    while (steps.length) {
      await using server = await start({ place, options: timed, env });
      const restart = steps.findIndex((step) => step.restart);
      await runSteps(server, steps.splice(0, restart + 1 || steps.length).filter((step) => !step.restart));
    }
  };
  Deno.test(spec.name, () => spec.options?.includes("--timeout") ? patiently(run) : run());
}

function withRoot(value, root) {
  return JSON.parse(JSON.stringify(value).replaceAll("$ROOT", JSON.stringify(root).slice(1, -1)));
}

async function runSteps(server, steps) {
  const { root } = server;
  for (const step of steps) {
    if (step.write) lay(root, step.write);
    else if (step.remove) Deno.removeSync(join(root, step.remove), { recursive: true });
    else if (step.file) {
      const path = join(root, step.file);
      assert.equal(mismatch(existsSync(path) ? Deno.readTextFileSync(path) : undefined, step.expect), undefined);
    } else judge(await server.call(step.call, step.with), step);
  }
}

function judge({ content: [{ text }], isError, structuredContent }, { call, expect, error, mentions, hides }) {
  const value = JSON.parse(text), context = `${call} gave ${text.slice(0, 400)}`;
  assert.ok(isError ? [error].flat().includes(value.code) : expect, context);
  if (!isError) return assert.deepEqual([mismatch(value, expect), structuredContent], [undefined, value]);
  if (mentions) assert.match(`${value.message} ${value.hint ?? ""}`, new RegExp(mentions, "isu"));
  if (hides) assert.ok(!text.includes(hides), context);
}
