import { refusal, UnknownName, WriteRefused } from "../server/faults.ts";

export interface TrinoError {
  message: string;
  errorName: string;
  errorType: "USER_ERROR" | "INTERNAL_ERROR" | "INSUFFICIENT_RESOURCES" | "EXTERNAL";
}

const UNKNOWN: Record<string, UnknownName["kind"]> = { TABLE_NOT_FOUND: "table", COLUMN_NOT_FOUND: "column" };
const CODES: [RegExp, string][] = [
  [/^PERMISSION_DENIED/, "permission_denied"],
  [/^EXCEEDED_(TIME|CPU)_LIMIT|^(USER_CANCELED|ADMINISTRATIVELY_KILLED)/, "timeout"],
  [/^(QUERY_QUEUE_FULL|SERVER_STARTING_UP|TRANSACTION_CONFLICT)/, "busy"],
  [/^EXCEEDED_/, "too_large"],
];

export function explain({ message, errorName, errorType }: TrinoError): Error {
  if (errorName === "READ_ONLY_VIOLATION") return new WriteRefused(message);
  if (UNKNOWN[errorName]) return new UnknownName(UNKNOWN[errorName], /'(.*?)'/.exec(message)?.[1] ?? "", message);
  const otherwise = errorType === "USER_ERROR" ? "invalid_input" : "upstream_error";
  return refusal(CODES.find(([pattern]) => pattern.test(errorName))?.[1] ?? otherwise, message);
}
