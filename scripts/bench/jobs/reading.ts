// Jobs on a PDF and on web pages. Neither peer searches, so each reads on until it meets the fact, which lies halfway.
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Server } from "../../lib/bare_client.ts";
import { exec } from "../../lib/project.ts";
import { type Bench, condaProgram, dataPath, modernNode, npmPackage } from "../harness.ts";
import { type Call, type Field, inTurn } from "./job.ts";

export async function pdfField({ holdall }: Bench): Promise<Field> {
  const cwd = dataPath("documents"), path = "PMC4417228.pdf", fact = /escarpment/;
  const peer = join(await npmPackage("@sylphx/pdf-reader-mcp@2.4.0"), "dist/index.js");
  const read = (call: Call, pages: string) => call("read_pdf", { sources: [{ path, pages }], include_metadata: false });
  return {
    servers: {
      "Holdall": await Server.start([holdall, "--root", cwd]),
      "pdf-reader-mcp": await Server.start([await modernNode(), peer], { cwd }),
    },
    jobs: [{
      name: "Find a fact in a 22-page PDF",
      answer: [fact],
      scripts: {
        "Holdall": inTurn(["document_read", { path, find: "where ring-barking trees is forbidden" }]),
        async "pdf-reader-mcp"(call) {
          for (let page = 1; page < 22; page += 4) if (fact.test(await read(call, `${page}-${page + 3}`))) return;
        },
      },
    }, {
      name: "Read one page of it, with a table",
      answer: ["bark stripping", "166"],
      scripts: {
        "Holdall": inTurn(["document_read", { path, pages: "11" }]),
        "pdf-reader-mcp": (call) => read(call, "11"),
      },
    }],
  };
}

/** The protocol's reference server. It finds a page's main text with Readability, once npm has installed that. */
async function startFetch(): Promise<Server> {
  const program = await condaProgram("mcp-server-fetch=2025.4.7", "mcp-server-fetch"), bin = dirname(program);
  const [cwd] = globSync(join(bin, "../lib/python*/site-packages/readabilipy/javascript"));
  const env = { PATH: `${bin}:${Deno.env.get("PATH")}` };
  if (!existsSync(join(cwd, "node_modules"))) await exec([join(bin, "npm"), "install"], { cwd, env });
  return Server.start([program], { env });
}

export async function webField({ holdall, scratch }: Bench, cleanUp: AsyncDisposableStack): Promise<Field> {
  const pages = gunzipSync(Deno.readFileSync(dataPath("web/docs.jsonl.gz"))).toString().trim().split("\n")
    .map((line) => JSON.parse(line));
  const site = cleanUp.use(Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const page = pages.find(({ id }) => url.endsWith(`/${id}`));
    return new Response(page?.html, {
      status: page ? 200 : 404,
      headers: { "content-type": "text/html; charset=utf-8" },
    });
  }));
  const host = `127.0.0.1:${site.addr.port}`, long = `http://${host}/5287`, short = `http://${host}/5384`;
  const fact = "over 600 charities we rate";
  const readOn = (url: string, until: string) => async (call: Call) => {
    for (let args: object | undefined = { url }; args;) {
      const text = await call("fetch", args), next = /start_index of (\d+)/.exec(text)?.[1];
      args = next && !text.includes(until) ? { url, start_index: Number(next) } : undefined;
    }
  };
  const end = "gives access to the same properties";
  return {
    servers: {
      "Holdall": await Server.start([holdall, "--only-host", host], { cwd: scratch }),
      "mcp-server-fetch": await startFetch(),
    },
    jobs: [{
      name: "Find a fact in a long page",
      answer: [fact],
      scripts: {
        "Holdall": inTurn(["webpage_extract", { url: long, find: "how many charities have individual reports" }]),
        "mcp-server-fetch": readOn(long, fact),
      },
    }, {
      name: "Read a short page whole",
      answer: ["opened up new possibilities", end],
      scripts: { "Holdall": inTurn(["webpage_extract", { url: short }]), "mcp-server-fetch": readOn(short, end) },
    }],
  };
}
