// Runs the cases in tests/cases: each has files, pages, options and steps.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { caseFile, lay, scratch, start } from "./holdall.ts";
import { mismatch } from "./match.ts";

/** Windows allows no "?" in a name. */
export function readCases(...files) {
  return files.flatMap((file) => JSON.parse(Deno.readTextFileSync(caseFile(file))))
    .filter(({ files = {} }) => Deno.build.os !== "windows" || !Object.keys(files).join().includes("?"));
}

export function testCases(file) {
  for (const spec of readCases(file)) Deno.test(spec.name, () => runCase(spec));
}

/** Runs a case on a server of its own. */
export async function runCase(spec) {
  using place = scratch(spec.files);
  const fill = (value) => filled(value, place.root, site);
  await using pages = spec.pages && servePages(spec.pages, fill);
  const site = pages ? `http://127.0.0.1:${pages.addr.port}` : "";
  const options = [...fill(spec.options ?? []), ...pages ? ["--allow-private", new URL(site).host] : []];
  const launch = () => start({ place, options, env: { HOLDALL_MODULES: "all", ...fill(spec.env ?? {}) } });
  let server = await launch();
  try {
    await runSteps(server, fill(spec.steps), async () => server = await server[Symbol.asyncDispose]().then(launch));
  } finally {
    await server[Symbol.asyncDispose]();
  }
}

/** Starting a server costs more than most cases do, so a test may run several on one. */
export async function runSteps(server, steps, restart) {
  const { root } = server;
  for (const step of filled(steps, root)) {
    if (step.call) judge(await server.call(step.call, step.with), step);
    else if (step.write) lay(root, step.write);
    else if (step.remove) Deno.removeSync(join(root, step.remove), { recursive: true });
    else if (step.restart) server = await restart();
    else {
      const path = join(root, step.file);
      assert.equal(mismatch(existsSync(path) ? Deno.readTextFileSync(path) : undefined, step.expect), undefined);
    }
  }
}

function filled(value, root = "", site = "") {
  const escaped = JSON.stringify(root).slice(1, -1);
  return JSON.parse(JSON.stringify(value).replaceAll("$SITE", site).replaceAll("$ROOT", escaped));
}

function servePages(pages, fill) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const page = fill(pages[new URL(request.url).pathname] ?? { status: 404, body: "no such page" });
    if (page.delayMs) await new Promise((done) => setTimeout(done, page.delayMs));
    const headers = page.headers ?? { "content-type": "text/html; charset=utf-8" };
    const body = page.copy
      ? Deno.readFileSync(caseFile(page.copy))
      : page.base64
      ? Uint8Array.fromBase64(page.base64)
      : page.body
      ? new TextEncoder().encode(page.body)
      : null;
    return new Response(body, { status: page.status ?? 200, headers });
  });
}

function judge({ content: [{ text }], isError, structuredContent }, step) {
  const value = JSON.parse(text);
  const context = `${step.call} ${JSON.stringify(step.with).slice(0, 200)} gave ${text.slice(0, 400)}`;
  if (!isError) {
    assert.deepEqual(structuredContent, value);
    assert.ok(step.expect, context);
    return assert.equal(mismatch(value, step.expect), undefined);
  }
  assert.equal(value.code, step.error, context);
  if (step.mentions) assert.match(`${value.message} ${value.hint ?? ""}`, new RegExp(step.mentions, "isu"));
  if (step.hides) assert.ok(!text.includes(step.hides), context);
}
