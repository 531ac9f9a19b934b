import assert from "node:assert/strict";
import { once } from "node:events";
import { TimedChannel } from "../../src/core/channel.ts";

async function stopOf(call) {
  const from = performance.now();
  await once(call.signal, "abort");
  call.end();
  return { afterMs: performance.now() - from, message: call.signal.reason.message };
}

Deno.test("slow work has ten times the deadline", async () => {
  const call = new TimedChannel({}, 30);
  call.pace(true);
  const { afterMs, message } = await stopOf(call);
  assert.ok(afterMs > 250, `stopped after ${afterMs} ms`);
  assert.match(message, /deadline of 0.3 s/);
});

Deno.test("the usual deadline starts afresh when slow work ends", async () => {
  const call = new TimedChannel({}, 300);
  call.pace(true);
  await new Promise((resolve) => setTimeout(resolve, 450));
  call.pace(false);
  const { afterMs, message } = await stopOf(call);
  assert.ok(afterMs > 250, `stopped after ${afterMs} ms`);
  assert.match(message, /deadline of 0.3 s/);
});
