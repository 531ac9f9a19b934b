import { defineTool } from "../../../core/module.ts";

export const healthPing = defineTool({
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
