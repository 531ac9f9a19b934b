import { PARSE_ERROR } from "@modelcontextprotocol/server";
import { type Context, Hono, type Next } from "hono";
import { framesOf } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { log, msSince } from "../../core/log.ts";
import { Bodies, NotJson } from "./body.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Gate } from "./gate.ts";
import { hostGuard, keyGuard, originGuard } from "./guards.ts";
import { METADATA_PATH, OAuth } from "./oauth.ts";
import { RateLimit } from "./rate_limit.ts";
import { Refusal } from "./refusal.ts";
import { callByRest } from "./rest.ts";
import { requestIds } from "./session.ts";
import type { HttpSettings } from "./settings.ts";

const PATHS = ["/health", "/mcp", "/mcp/tools", "/mcp/tools/call"];
const NO_ROUTE = "No such route. There are GET /health, /mcp, GET /mcp/tools and POST /mcp/tools/call";

type App = Hono<{ Bindings: Deno.ServeHandlerInfo }>;

/** The routes. Each is behind the guards that are written above it. */
export function createApp(host: Host, endpoint: Endpoint, gate: Gate, settings: HttpSettings): App {
  const app: App = new Hono({ strict: false });
  const calls = new RateLimit(settings.rateLimit, "calls");
  const bodies = new Bodies();
  const read = (request: Request, info: Deno.ServeHandlerInfo) => gate.pass(bodies.read(request, info));

  app.use(logRequest, originGuard(settings));
  app.get("/health", () => Response.json({ status: "healthy", timestamp: new Date().toISOString() }));

  app.use(hostGuard(settings));
  const oauth = settings.oauth && new OAuth(settings.oauth);
  if (oauth) app.on("GET", [METADATA_PATH, `${METADATA_PATH}/mcp`], () => Response.json(oauth.metadata()));
  // Outside /mcp there is nothing to guard, and a client that looks for OAuth there must learn whether there is any.
  app.use("/mcp/*", keyGuard(settings, oauth));
  app.get("/mcp/tools", () => {
    calls.take();
    return Response.json({ tools: host.registry.listTools() });
  });
  app.post("/mcp/tools/call", async ({ req, env }) => {
    calls.take();
    return callByRest(host, await read(req.raw, env), req.raw.signal);
  });
  app.all("/mcp", async ({ req, env }) => {
    const body = req.method === "POST" ? await read(req.raw, env) : undefined;
    // A cancel or an answer is no request, so it gets through when the limit is spent.
    calls.take(requestIds(body).length);
    return endpoint.serve(req.raw, body, env);
  });

  app.notFound(() => new Refusal(404, NO_ROUTE).toResponse());
  app.onError((error, { req }) => {
    if (error instanceof NotJson && req.path === "/mcp") {
      return Response.json({ jsonrpc: "2.0", id: null, error: { code: PARSE_ERROR, message: error.message } }, {
        status: error.status,
      });
    }
    if (error instanceof Refusal) return error.toResponse();
    log("error", { http: error.name, stack: framesOf(error) });
    return new Refusal(500, "Internal error. The server's log has the details").toResponse();
  });
  return app;
}

/** An unknown path is left out, since a caller may have put a secret in it. */
async function logRequest(c: Context, next: Next): Promise<void> {
  const started = performance.now();
  await next();
  const { method, path } = c.req;
  log(path === "/health" ? "debug" : "info", {
    method,
    path: PATHS.includes(path) ? path : undefined,
    status: c.res.status,
    ms: msSince(started),
  });
}
