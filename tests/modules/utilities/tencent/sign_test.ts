import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import sdk from "tencentcloud-sdk-nodejs-common/tencentcloud/common/sign.js";
import { signRequest } from "../../../../src/modules/utilities/tencent/sign.ts";
import { eventually, start } from "../../../support/holdall.ts";

const KEYS = { secretId: "example-id", secretKey: "example-key" };
const OPERATOR = { TC3_SECRET_ID: "example-env-id", TC3_SECRET_KEY: "example-env-key" };

Deno.test("tc3_sign signs random requests as Tencent's Node SDK does", async () => {
  const text = fc.string({ unit: "grapheme" });
  const common = fc.record({
    service: fc.stringMatching(/^[a-z]{2,8}$/),
    action: fc.stringMatching(/^[A-Z][A-Za-z]{1,20}$/),
    timestamp: fc.integer({ min: 0, max: 4e9 }),
    secretId: fc.stringMatching(/^[A-Za-z0-9]{36}$/),
    secretKey: fc.stringMatching(/^[A-Za-z0-9]{32}$/),
  });
  const content = fc.oneof(
    fc.record({ payload: fc.record({ Name: text, Ids: fc.array(fc.integer()), Filter: fc.record({ Text: text }) }) }),
    fc.record({ body: text.filter(Boolean) }),
    fc.record({ method: fc.constant("GET"), query: fc.oneof(text, fc.string()).map((value) => `Name=${value}`) }),
  );
  await fc.assert(
    fc.asyncProperty(common, content, async (base, { payload, ...rest }) => {
      const args = { ...base, ...rest, payload, version: "2017-03-12", signAction: false };
      const { headers, url, body } = await signRequest({ method: "POST", ...args }, () => undefined);
      const sent = payload ?? (rest.body && Buffer.from(rest.body));
      assert.equal(headers.Authorization, sdk.default.sign3({ ...args, url, payload: sent, headers }));
      assert.equal(body, rest.body ?? JSON.stringify(payload) ?? "");
      assert.equal(new URL(url).href, url);
    }),
    { seed: 1, numRuns: 100 },
  );
});

Deno.test("tc3_sign", async (t) => {
  const env = { ...OPERATOR, TC3_ALLOW: "cvm:Describe*, sms:SendSms" };
  await using server = await start({ options: ["--modules", "tencent", "--log-level", "debug"], env });
  const cvm = { service: "cvm", action: "DescribeZones", version: "2017-03-12" };

  await t.step("encodes a query once, and never sorts it", async () => {
    const { url } = await server.value("tc3_sign", { ...cvm, method: "GET", query: "?z=%e7%a4%ba 例&a=100%#" });
    assert.equal(url, "https://cvm.tencentcloudapi.com/?z=%E7%A4%BA%20%E4%BE%8B&a=100%25%23");
  });

  await t.step("keeps the operator's keys to the allowed actions and hosts", async () => {
    await server.value("tc3_sign", {});
    for (
      const change of [
        { action: "TerminateInstances" },
        { service: "xcvm" },
        { host: "nottencentcloudapi.com" },
        { host: "cvm.tencentcloudapi.com:8443" },
        { method: "GET", query: "%41ction=TerminateInstances" },
      ]
    ) assert.equal((await server.failure("tc3_sign", { ...cvm, ...change })).code, "permission_denied");
  });

  await t.step("refuses what it would otherwise drop or alter", async () => {
    for (
      const [change, cause] of [
        [{ query: "Limit=1" }, /Only a GET/],
        [{ method: "GET", payload: { Limit: 1 } }, /GET has no payload/],
        [{ payload: { Id: 2 ** 60 } }, /digits may be lost/],
        [{ host: "example.test/?.tencentcloudapi.com" }, /host/],
        ...["region", "token", "version", "contentType", "secretId"].map((name) => [{ [name]: "a\nb" }, /line break/]),
      ]
    ) {
      const failure = await server.failure("tc3_sign", { ...cvm, ...KEYS, ...change });
      assert.equal(failure.code, "invalid_input");
      assert.match(failure.message, cause);
      assert.ok(!JSON.stringify(failure).includes(KEYS.secretKey));
    }
  });

  await t.step("logs no key", async () => {
    await eventually(() => server.stderr().includes("tc3_sign"), "the call is logged");
    assert.doesNotMatch(server.stderr(), /example-(env-)?key/);
  });
});
