// Jobs on a code base, and on what was said in earlier conversations.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Server } from "../../lib/bare_client.ts";
import { codegraph } from "../code/codegraph.ts";
import { type Bench, dataPath, modernNode, npmPackage } from "../harness.ts";
import { type Field, inTurn } from "./job.ts";

/** codegraph advises its explore tool for everything. Its narrower tools may cost less, so they compete too. */
export async function codeField({ holdall, scratch }: Bench): Promise<Field> {
  const root = join(scratch, "zod"), zod = await npmPackage("zod@4.6.7"), peer = await codegraph(scratch);
  for (const part of ["src", "package.json"]) cpSync(join(zod, part), join(root, part), { recursive: true });
  await peer.index(root);
  const theirs = await peer.serve(root);
  const explore = (query: string) => inTurn(["codegraph_explore", { query }]);
  return {
    servers: {
      "Holdall": await Server.start([holdall, "--root", root, "--data-dir", join(scratch, "data")]),
      "codegraph": theirs,
      "codegraph_explore": theirs,
    },
    jobs: [{
      name: "Orient in a repository",
      answer: ["schemas.ts", "types.ts", "errors.ts", "util.ts"],
      scripts: {
        Holdall: inTurn(["code_outline"]),
        codegraph: inTurn(["codegraph_files"]),
        codegraph_explore: explore("main modules and how they fit together"),
      },
    }, {
      name: "Find the tests for a change",
      answer: ["error-utils.test.ts"],
      scripts: {
        Holdall: inTurn(["code_impact", { symbol: "toDotPath" }]),
        codegraph: inTurn(["codegraph_impact", { symbol: "toDotPath" }]),
        codegraph_explore: explore("which tests cover toDotPath"),
      },
    }, {
      name: "Read a function and who calls it",
      answer: ["segs.push", "prettifyError"],
      scripts: {
        Holdall: inTurn(["prompt_build", { symbol: "toDotPath" }]),
        codegraph: inTurn(["codegraph_node", { symbol: "toDotPath", includeCode: true }]),
        codegraph_explore: explore("toDotPath"),
      },
    }],
  };
}

/** Both hold the turns of one of LoCoMo's conversations. The peer matches a substring, so it is given the best word. */
export async function memoryField({ holdall, scratch }: Bench): Promise<Field> {
  const { conversations } = JSON.parse(
    gunzipSync(Deno.readFileSync(dataPath("locomo/conversations.json.gz"))).toString(),
  );
  const turns: string[] = conversations[0].turns.map(([date, who, text]: string[]) => `${who} (${date}): ${text}`);
  const main = join(await npmPackage("@modelcontextprotocol/server-memory@2026.8.31"), "dist/index.js");
  const ours = await Server.start([holdall, "--data-dir", join(scratch, "data")], { cwd: scratch });
  const theirs = await Server.start([await modernNode(), main], {
    env: { MEMORY_FILE_PATH: join(scratch, "m.jsonl") },
  });
  for (const [at, value] of turns.entries()) await ours.value("recall_save", { key: `turn-${at}`, value });
  const entities = turns.map((text, at) => ({ name: `turn-${at}`, entityType: "note", observations: [text] }));
  await theirs.value("create_entities", { entities });
  return {
    servers: { "Holdall": ours, "server-memory": theirs },
    jobs: [{
      name: "Recall a decision",
      answer: ["help LGBTQ+ folks with adoption"],
      scripts: {
        "Holdall": inTurn(["beacon_search", { query: "Why did Caroline choose the adoption agency?" }]),
        "server-memory": inTurn(["search_nodes", { query: "adoption" }]),
      },
    }],
  };
}
