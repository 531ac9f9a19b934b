import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { type ErrorCode, type Failure, toFailure } from "../core/errors.ts";

/** The failures that other parameters would avoid. */
const CALLERS_FAULTS: ErrorCode[] = ["invalid_input", "not_found", "permission_denied", "too_large"];

/** For requests that have no `isError` result: the failure travels as the error's data. */
export function toProtocolError(error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  const failure = toFailure(error);
  const { InvalidParams, InternalError } = ProtocolErrorCode;
  return new ProtocolError(
    CALLERS_FAULTS.includes(failure.code) ? InvalidParams : InternalError,
    withHint(failure),
    failure,
  );
}

export function withHint({ message, hint }: Failure): string {
  return hint ? `${message}. ${hint}` : message;
}
