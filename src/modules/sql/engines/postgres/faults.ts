// Turns PostgreSQL's SQLSTATE codes into failures.
import pg from "pg";
import { messageOf } from "../../../../core/errors.ts";
import {
  ConnectionLost,
  loginRefused,
  NeedsNoTransaction,
  refusal,
  UnknownName,
  WriteRefused,
} from "../server/faults.ts";
import type { Server } from "../server/session.ts";

const CODES: [RegExp, string][] = [
  [/^42501/, "permission_denied"],
  [/^57014/, "timeout"],
  [/^(40|55P03|55006|53300)/, "busy"],
  [/^54/, "too_large"],
  [/^(08|53|57|58|F0|HV|XX)/, "upstream_error"],
];

const HINTS: Record<string, string> = {
  "2D000": "Each call is one transaction, so a procedure that commits by itself cannot run here",
  "42P18": "Cast it where it is first used, as in $1::text",
};

export function explain(error: unknown, server: Server): Error {
  if (!(error instanceof pg.DatabaseError) || error.severity === "FATAL" || /^57P/.test(error.code!)) {
    return new ConnectionLost(server, error);
  }
  const { code = "", message, detail, hint, position } = error;
  if (code === "25006" || (code === "0A000" && message.includes("transaction_read_only"))) {
    return new WriteRefused(message);
  }
  if (code === "25001") return new NeedsNoTransaction(message);
  const name = /"([^]+?)"|\S+\.\S+/.exec(message);
  // The server's own hint for a column puts its quotes where they would not work.
  if (name && ((code === "42P01" && !hint) || code === "42703")) {
    return new UnknownName(code === "42P01" ? "table" : "column", name[1] ?? name[0], message);
  }
  const place = code === "42601" && position && ` (at character ${position})`;
  const text = `${message}${place || ""}${detail ? `. ${detail}` : ""}`;
  return refusal(CODES.find(([pattern]) => pattern.test(code))?.[1] ?? "invalid_input", text, HINTS[code] ?? hint);
}

export function explainLogin(error: unknown, server: Server): unknown {
  const code = error instanceof pg.DatabaseError ? error.code ?? "" : "", message = messageOf(error);
  // PgBouncer has one code for every refusal.
  if (/^(28|42501)/.test(code) || (code === "08P01" && /authentication|no such user/.test(message))) {
    return loginRefused(server, message);
  }
  return message.startsWith("SASL") && !server.password ? loginRefused(server, "it needs a password") : error;
}
