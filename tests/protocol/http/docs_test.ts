import assert from "node:assert/strict";
import { exec, PROJECT } from "../../../scripts/lib/project.ts";
import { KEY, startHttp } from "../../support/http.ts";

const hasCurl = await exec(["sh", "-c", "curl --version"]).then(() => true, () => false);
const curlLines = (page) => Deno.readTextFileSync(`${PROJECT}/${page}`).match(/^curl .*127\.0\.0\.1:3000.*/gm) ?? [];

Deno.test(
  "the curl lines of the docs and the README work as written, but for the port",
  { ignore: !hasCurl },
  async () => {
    await using http = await startHttp();
    const run = async (line) =>
      JSON.parse(
        await exec(["sh", "-c", line.replace("127.0.0.1:3000", new URL(http.url).host)], {
          env: { MCP_API_KEY: KEY, no_proxy: "*" },
        }),
      );
    const [health, list, sum] = await Promise.all(curlLines("docs/http.md").map(run));
    assert.equal(health.status, "healthy");
    assert.ok(list.tools.some(({ name }) => name === "add_numbers"));
    assert.deepEqual(sum, { content: [{ type: "text", text: '{"result":0.3}' }], structuredContent: { result: 0.3 } });
    for (const line of curlLines("README.md")) {
      const { error, isError } = await run(line);
      assert.ok(!error && !isError, line);
    }
  },
);
