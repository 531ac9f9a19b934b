// A Trino session lives in the headers that its client sends back. We send none back, so no call can change it.
import { ToolError } from "../../../../core/errors.ts";
import type { Connect, Session } from "../server/session.ts";
import { withBestTls } from "../server/tls.ts";
import { catalogOf } from "./catalog.ts";
import { dialect } from "./dialect.ts";
import { withParams } from "./values.ts";
import { Wire } from "./wire.ts";

export const connect: Connect = async (server, signal) => {
  // A port without TLS answers a handshake with nonsense, or hangs up.
  const lacksTls = (error: unknown) => !signal.aborted && !(error instanceof ToolError);
  const { wire, version } = await withBestTls(server, async (server) => {
    const wire = new Wire(server);
    signal.addEventListener("abort", () => wire.close());
    return { wire, version: await wire.version() };
  }, lacksTls);
  return {
    engine: "trino",
    version,
    dialect,
    catalog: (ask) => catalogOf(server.path, ask),
    isOpen: () => wire.isOpen,
    async read(statement, sink) {
      const { transaction } = await wire.run("START TRANSACTION READ ONLY", undefined, "NONE");
      if (!transaction) throw new ToolError("unsupported", "The server started no read-only transaction");
      await wire.run(withParams(statement), sink, transaction)
        .finally(() => wire.run("ROLLBACK", undefined, transaction).catch(() => {}));
    },
    whyFinal: () => Promise.resolve("Most of Trino's connectors cannot roll a change back"),
    begin: () => Promise.reject(new ToolError("invalid_input", "The SQL holds no statement but BEGIN and COMMIT")),
    // The one row that a write returns only repeats its count.
    runAlone: async (statement, sink) =>
      (await wire.run(withParams(statement), dialect.reads(statement) ? sink : undefined)).changes,
    cancel: () => wire.cancel(),
    close: () => wire.close(),
  } satisfies Session;
};
