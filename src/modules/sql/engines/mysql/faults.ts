// Turns MySQL's and MariaDB's error numbers into failures.
import { messageOf } from "../../../../core/errors.ts";
import { ConnectionLost, loginRefused, refusal, UnknownName, WriteRefused } from "../server/faults.ts";
import type { Server } from "../server/session.ts";

export const CANNOT_PREPARE = 1295;
const READ_ONLY = 1792;
const UNKNOWN: Record<number, UnknownName["kind"]> = { 1146: "table", 1054: "column" };
/** The server is shutting down, or has ended this connection. */
const GONE = [1053, 1152, 1153, 1927, 4031];
const LOGIN = [1044, 1045, 1130, 1698, 1820, 1862, 3118, 3159, 4151];
const CODES = {
  permission_denied: [1044, 1045, 1095, 1142, 1143, 1227, 1290, 1345, 1370, 1410],
  timeout: [1028, 1317, 1969, 3024],
  busy: [1040, 1203, 1205, 1213, 1226],
  too_large: [1038, 1104, 1114, 3170],
  upstream_error: [1021, 1030, 1037, 1041, 1180],
};

/** The number of an error that the server sent. */
export function numberOf(error: unknown): number | undefined {
  return error instanceof Error && "sqlState" in error && "errno" in error ? Number(error.errno) : undefined;
}

export function explain(error: unknown, server: Server): Error {
  const number = numberOf(error), message = messageOf(error);
  if (!number || GONE.includes(number)) return new ConnectionLost(server, error);
  if (number === READ_ONLY) return new WriteRefused(message);
  if (UNKNOWN[number]) return new UnknownName(UNKNOWN[number], /'(.*?)'/.exec(message)?.[1] ?? "", message);
  return refusal(
    Object.entries(CODES).find(([, numbers]) => numbers.includes(number))?.[0] ?? "invalid_input",
    message,
  );
}

export function explainLogin(error: unknown, server: Server): unknown {
  return LOGIN.includes(numberOf(error) ?? 0) ? loginRefused(server, messageOf(error)) : error;
}
