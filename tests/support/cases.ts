// Runs the cases in tests/cases: each has files, pages, options and steps, and gets a fresh server.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { lay, scratch, start } from "./holdall.ts";
import { mismatch } from "./match.ts";

export function testCases(file) {
  for (const spec of JSON.parse(Deno.readTextFileSync(new URL(`../cases/${file}`, import.meta.url)))) {
    // Windows allows no "?" in a name.
    const ignore = Deno.build.os === "windows" && Object.keys(spec.files ?? {}).some((name) => name.includes("?"));
    Deno.test(spec.name, { ignore }, () => runCase(spec));
  }
}

async function runCase(spec) {
  using place = scratch(spec.files);
  const root = JSON.stringify(place.root).slice(1, -1);
  const fill = (value) => JSON.parse(JSON.stringify(value).replaceAll("$SITE", site).replaceAll("$ROOT", root));
  await using pages = spec.pages && servePages(spec.pages, fill);
  const site = pages ? `http://127.0.0.1:${pages.addr.port}` : "";
  const options = [...fill(spec.options ?? []), ...pages ? ["--allow-private", new URL(site).host] : []];
  const launch = () => start({ place, options, env: { HOLDALL_MODULES: "all", ...fill(spec.env ?? {}) } });
  let server = await launch();
  try {
    for (const step of fill(spec.steps)) {
      if (step.call) judge(await server.call(step.call, step.with), step);
      else if (step.write) lay(place.root, step.write);
      else if (step.remove) Deno.removeSync(join(place.root, step.remove), { recursive: true });
      else if (step.restart) server = await server[Symbol.asyncDispose]().then(launch);
      else {
        const path = join(place.root, step.file);
        assert.equal(mismatch(existsSync(path) ? Deno.readTextFileSync(path) : undefined, step.expect), undefined);
      }
    }
  } finally {
    await server[Symbol.asyncDispose]();
  }
}

function servePages(pages, fill) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const page = fill(pages[new URL(request.url).pathname] ?? { status: 404, body: "no such page" });
    if (page.delayMs) await new Promise((done) => setTimeout(done, page.delayMs));
    const headers = page.headers ?? { "content-type": "text/html; charset=utf-8" };
    const body = page.base64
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
  assert.ok([step.error].flat().includes(value.code), context);
  if (step.mentions) assert.match(`${value.message} ${value.hint ?? ""}`, new RegExp(step.mentions, "isu"));
  if (step.hides) assert.ok(!text.includes(step.hides), context);
}
