// The failures that every kind of server shares.
import { isToolError, messageOf, ToolError } from "../../../../core/errors.ts";
import type { Server } from "./session.ts";

/** A server's message can quote a whole statement or value. */
const MESSAGE_CHARS = 600;

/** The server gave no answer, so nothing is known of what it did. */
export class ConnectionLost extends ToolError {
  constructor(server: Server, error: unknown) {
    super("upstream_error", `Lost the connection to ${label(server)}: ${causeOf(error)}`, {
      hint: "The next call reconnects",
    });
  }
}

/** A statement names a table or a column that is not there. */
export class UnknownName extends ToolError {
  constructor(readonly kind: "table" | "column", readonly wanted: string, message: string) {
    super("invalid_input", `SQL error: ${message.slice(0, MESSAGE_CHARS)}`);
  }
}

/** The server's transaction is read-only: because the tool made it so, or because the server is a replica. */
export class WriteRefused extends ToolError {
  constructor(readonly reason: string) {
    super("permission_denied", `The server answered: ${reason.slice(0, MESSAGE_CHARS)}`, {
      hint: "The server or this login is set to read-only. The operator must name one that takes writes",
    });
  }
}

/** The server refused to start the statement inside a transaction. */
export class NeedsNoTransaction extends Error {}

export function label({ name, host, port }: Server): string {
  return `database "${name}" at ${host.includes(":") ? `[${host}]` : host}:${port}`;
}

export function readOnly({ writable }: Server, reason = "the statement would change something"): ToolError {
  return new ToolError("permission_denied", `This tool is read-only, and ${reason}`, {
    hint: writable
      ? "Use database_execute to write"
      : "Only SELECT, WITH, VALUES, EXPLAIN and SHOW run. Writes need the operator's --writable-database",
  });
}

/** The server's own refusal of a statement, under one of our codes. */
export function refusal(code: string, message: string, hint?: string): ToolError {
  const hints: Record<string, string> = {
    busy: "Try again",
    timeout: "Narrow the query, or look at its plan with EXPLAIN",
    permission_denied: "database_schema lists what this login may read",
  };
  const opening = code === "invalid_input" ? "SQL error" : "The server answered";
  return new ToolError(code, `${opening}: ${message.slice(0, MESSAGE_CHARS)}`, { hint: hint ?? hints[code] });
}

export function loginRefused(server: Server, message: string): ToolError {
  return new ToolError("permission_denied", `The login to ${label(server)} was refused: ${message}`, {
    hint: "The operator must check the user, the password, the database and sslmode in its URL",
  });
}

export function cannotConnect(server: Server, error: unknown): unknown {
  if (isToolError(error) || error instanceof Deno.errors.NotCapable) return error;
  const cause = causeOf(error);
  const hint = /certificate|\bcert\b/i.test(cause)
    ? "The URL must name the host as its certificate does. For a private authority, the operator adds ?sslrootcert=FILE"
    : /\b(SSL|TLS)\b|secure conn/i.test(cause)
    ? "The operator must match sslmode in its URL to the server. sslmode=disable sends everything unencrypted"
    : "Check that the server is up and that its URL is right. The next call tries again";
  return new ToolError("upstream_error", `Cannot connect to ${label(server)}: ${cause}`, { hint });
}

/** With several addresses, each has an error of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error)
    .replace(/^connect ECONNREFUSED.*/, "the connection was refused (ECONNREFUSED), so nothing listens there")
    .slice(0, MESSAGE_CHARS);
}
