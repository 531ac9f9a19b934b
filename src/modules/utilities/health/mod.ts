import { defineModule, defineTool } from "../../../core/module.ts";

const ping = defineTool({
  name: "health_ping",
  description: "Check that the server is up, and see its version and modules.",
  effect: "read",
  run: (_args, { server }) => ({
    ok: true,
    name: server.name,
    version: server.version,
    uptimeSec: Math.round(performance.now()) / 1000,
    timestamp: new Date().toISOString(),
    runtime: `deno ${Deno.version.deno}`,
    platform: Deno.build.os,
    arch: Deno.build.arch,
    modules: server.modules,
  }),
});

export default defineModule({ name: "health", tools: [ping] });
