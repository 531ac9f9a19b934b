import { checkServerIdentity, type ConnectionOptions } from "node:tls";
import type { Server } from "./session.ts";

/** What `sslmode` asks of a connection, or undefined for none of TLS. */
export function tlsOptions({ sslmode, host, ca }: Server): ConnectionOptions | undefined {
  if (sslmode === "disable") return undefined;
  return {
    ca,
    rejectUnauthorized: sslmode.startsWith("verify"),
    checkServerIdentity: (_, certificate) =>
      sslmode === "verify-full" ? checkServerIdentity(host, certificate) : undefined,
  };
}

/** Under `prefer`, a server that has no TLS is reached without it. */
export async function withBestTls<T>(
  server: Server,
  open: (server: Server) => Promise<T>,
  lacksTls: (error: unknown) => boolean,
): Promise<T> {
  try {
    return await open(server);
  } catch (error) {
    if (server.sslmode !== "prefer" || !lacksTls(error)) throw error;
    return await open({ ...server, sslmode: "disable" });
  }
}
