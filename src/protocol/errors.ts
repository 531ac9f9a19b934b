import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { toFailure } from "../core/errors.ts";

/** For requests that have no `isError` result: the failure travels as the error's data. */
export function toProtocolError(error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  const failure = toFailure(error);
  const ours = failure.code === "internal_error" || failure.code === "timeout" || failure.code === "busy";
  const message = failure.hint ? `${failure.message}. ${failure.hint}` : failure.message;
  return new ProtocolError(ours ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams, message, failure);
}
