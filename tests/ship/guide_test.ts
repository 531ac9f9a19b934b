// Runs each job of docs/guide.md on the sample files. A `text` block is the output of the command above it.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../scripts/lib/project.ts";
import { display } from "../../src/cli/display.ts";
import { scratch } from "../support/holdall.ts";
import { blocksOf, HAS_POSTGRES, startShop, withCommands } from "./pages.ts";
import { succeed, WINDOWS, withHome } from "./support.ts";

const [opening, ...jobs] = Deno.readTextFileSync(join(PROJECT, "docs/guide.md")).split(/^## /m);
const SERVER = "localhost:5432";

/** Through a pipe, `holdall call` prints JSON. The page shows what it prints on a terminal. */
const onTerminal = (output) => output.startsWith("{") ? display(JSON.parse(output)) : output.trimEnd();
const patternOf = (shown) => new RegExp(`^${shown.trimEnd().split("…").map(RegExp.escape).join("[^]*")}$`);

Deno.test("the guide's jobs give the output that it shows", { ignore: WINDOWS }, async ({ step }) => {
  using place = withCommands(withHome(scratch()));
  cpSync(join(PROJECT, "examples"), join(place.root, "examples"), { recursive: true });
  // Each block has a shell of its own, which first repeats the lines that would have lasted.
  let lasting = blocksOf(opening)[0].code;

  async function follow(job) {
    await using server = job.includes(SERVER) ? await startShop() : undefined;
    const blocks = blocksOf(server ? job.replace(SERVER, `localhost:${server.port}`) : job);
    assert.match(blocks.map(({ language }) => language + " ").join(""), /^(sh text )+$/);
    for (let at = 0; at < blocks.length; at += 2) {
      const [{ code }, { code: shown }] = blocks.slice(at);
      assert.match(onTerminal(await succeed(["bash", "-e", "-c", lasting + code], place)), patternOf(shown));
      lasting += code.match(/^export .*\n/gm)?.join("") ?? "";
    }
  }

  assert.equal(jobs.length, 5);
  for (const job of jobs) {
    await step({ name: job.split("\n")[0], ignore: job.includes(SERVER) && !HAS_POSTGRES, fn: () => follow(job) });
  }
  const picture = Deno.readFileSync(join(place.root, "examples/bakery/takings.png"));
  assert.equal(new TextDecoder().decode(picture.subarray(1, 4)), "PNG");
});
