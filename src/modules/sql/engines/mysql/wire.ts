// A connection to MySQL or MariaDB, as promises. The server refuses text that holds two statements.
import type { EventEmitter } from "node:events";
import { connect, type Socket } from "node:net";
import mysql from "mysql2";
import { invalid } from "../../../../core/errors.ts";
import type { Bound, Server, Sink } from "../server/session.ts";
import { tlsOptions, withBestTls } from "../server/tls.ts";
import { CANNOT_PREPARE, explain, explainLogin, numberOf } from "./faults.ts";
import { EXACT, type Raw, rowReader, toParameter } from "./values.ts";

/** The driver's types leave these out. */
export interface Prepared {
  columns: unknown[];
  parameters: unknown[];
  execute(params: unknown[]): EventEmitter;
}

export class Wire {
  isOpen = true;
  #fail?: (error: unknown) => void;

  private constructor(private connection: mysql.Connection, private socket: Socket, private server: Server) {
    connection.on("error", (error) => this.close(error));
    socket.on("close", () => this.close());
  }

  static open(server: Server, signal: AbortSignal): Promise<Wire> {
    const lacksTls = (error: unknown) => (error as mysql.QueryError).code === "HANDSHAKE_NO_SSL_SUPPORT";
    return withBestTls(server, async (server) => {
      const { host, port, user, password, path, sslmode, ca } = server, tls = tlsOptions(server);
      // For an address the driver names no host to TLS, which would then check the certificate against "localhost".
      const socket = Object.assign(connect({ host, port, noDelay: true, keepAlive: true }), { _host: host });
      const connection = mysql.createConnection({
        ...{ host, port, user, password, database: path[0], stream: socket, ...EXACT },
        ssl: tls && { ca, rejectUnauthorized: tls.rejectUnauthorized, verifyIdentity: sslmode === "verify-full" },
        // LOCAL_FILES would let the server ask for ours. IGNORE_SPACE would change which names are reserved.
        flags: ["-LOCAL_FILES", "-IGNORE_SPACE"],
        // MySQL needs it for a first login without TLS, where nothing vouches for the server anyway.
        allowPublicKeyRetrieval: true,
        connectAttributes: { program_name: "holdall" },
        connectTimeout: 0,
      });
      const wire = new Wire(connection, socket, server);
      signal.addEventListener("abort", () => wire.close());
      await wire.#wait<void>((resolve) => connection.once("connect", () => resolve())).catch((error) => {
        throw explainLogin(error, server);
      });
      return wire;
    }, lacksTls);
  }

  /** Runs one of our own statements. */
  ask(sql: string): Promise<Raw[][]> {
    return this.#command((resolve, reject) =>
      this.connection.query(sql, (error, rows) => error ? reject(error) : resolve(rows as Raw[][]))
    );
  }

  /** Undefined for the few statements that a server runs only from their text. */
  async prepare({ text, params }: Bound): Promise<Prepared | undefined> {
    const prepared = await this.#command<Prepared | undefined>((resolve, reject) =>
      this.connection.prepare(text, (error, prepared) => {
        if (!error) resolve(prepared as unknown as Prepared);
        else if (numberOf(error) === CANNOT_PREPARE && !params.length) resolve(undefined);
        else reject(error);
      })
    );
    if (!prepared || prepared.parameters.length === params.length) return prepared;
    throw invalid(`The server counts ${prepared.parameters.length} placeholders, but params has ${params.length}`);
  }

  /** Gives the number of rows that it changed, or else of those that it returned. */
  run(
    { text, params }: Bound,
    prepared: Prepared | undefined,
    sink: Sink,
  ): Promise<{ changed: number; returned: number }> {
    let read: ReturnType<typeof rowReader>, wanted = true, changed = 0, returned = 0;
    return this.#command((resolve, reject) => {
      const command = prepared ? prepared.execute(params.map(toParameter)) : this.connection.query(text);
      command.on("fields", (fields?: mysql.FieldPacket[]) => {
        if (!fields) return;
        read = rowReader(fields);
        sink.columns(fields.map(({ name }) => name));
      });
      command.on("result", (row: Raw[] | mysql.ResultSetHeader) => {
        if (!Array.isArray(row)) return changed += Number(row.affectedRows);
        returned++;
        wanted &&= sink.row(read(row));
      });
      command.on("error", reject).on("end", () => resolve({ changed, returned }));
    });
  }

  /** Ends the transaction, and clears locks, variables, settings, temporary tables and prepared statements. */
  async reset(): Promise<void> {
    await this.#command<void>((resolve, reject) => this.connection.reset((error) => error ? reject(error) : resolve()))
      .catch(() => this.close());
  }

  async cancel(signal: AbortSignal): Promise<void> {
    const side = await Wire.open(this.server, signal);
    await side.ask(`KILL QUERY ${this.connection.threadId}`).finally(() => side.close());
  }

  close(cause: unknown = new Error("the connection was closed")): void {
    // Without a goodbye, the server logs a warning.
    if (this.isOpen) this.connection.end(() => {});
    this.isOpen = false;
    this.#fail?.(cause);
    this.socket.destroy();
  }

  #command<T>(start: (resolve: (value: T) => void, reject: (error: unknown) => void) => void): Promise<T> {
    return this.#wait(start).catch((error) => {
      throw explain(error, this.server);
    });
  }

  /** The driver tells a streaming command nothing of a lost connection. */
  #wait<T>(start: (resolve: (value: T) => void, reject: (error: unknown) => void) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      if (this.isOpen) start(resolve, reject);
      else this.close();
    });
  }
}
