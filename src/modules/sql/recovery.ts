// A write that is killed can leave a journal which only a writer may roll back. Until then, every read fails.
import type { HostContext } from "../../core/context.ts";
import { isToolError } from "../../core/errors.ts";

export const WRITER = "sqlite-write";
export const CUT_SHORT = "a write to it was cut short";
const ROLL_BACK_MS = 60_000;

export function hasWriter({ server }: HostContext): boolean {
  return server.modules.includes(WRITER);
}

/** Has a write cell roll the database back, whatever has become of this call. Says whether that worked. */
export function rollBack(dbPath: string, host: HostContext): Promise<boolean> {
  const options = { alone: true, signal: AbortSignal.timeout(ROLL_BACK_MS) };
  return host.job(WRITER, "rollBack", { dbPath }, options).then(() => true, () => false);
}

/** Covers a write that died with its whole server, where the database is writable. */
export async function withRecovery<T>(dbPath: string, host: HostContext, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const isCutShort = isToolError(error) && error.code === "busy" && error.message.endsWith(CUT_SHORT);
    if (!isCutShort || !hasWriter(host) || !await rollBack(dbPath, host)) throw error;
    return await read();
  }
}
