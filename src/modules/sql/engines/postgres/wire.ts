// A connection that sends several statements in one round trip. Each goes alone in the extended protocol, where the
// server itself refuses text that holds two.
import { Buffer } from "node:buffer";
import pg from "pg";
import { serialize } from "pg-protocol";
import { messageOf } from "../../../../core/errors.ts";
import { STOP_MS } from "../server/link.ts";
import type { Server, Sink } from "../server/session.ts";
import { tlsOptions, withBestTls } from "../server/tls.ts";
import { explain, explainLogin } from "./faults.ts";
import { rowReader } from "./values.ts";

export interface Step {
  text: string;
  types?: number[];
  values?: (string | null)[];
  /** The server stops after this many rows. */
  mostRows?: number;
  /** Takes the rows, which otherwise are in the answer. */
  sink?: Sink;
}

export interface Answer {
  /** Such as `UPDATE 3`. */
  tag: string;
  rows: (string | null)[][];
}

/** The parts of the driver that its types leave out. */
interface Protocol extends NodeJS.EventEmitter {
  stream: pg.Connection["stream"];
  connect(port: number, host: string): void;
  requestSsl(): void;
  cancel(processID: number, secretKey: number): void;
}
type Client = pg.Client & { processID: number; secretKey: number };

export class Wire {
  isOpen = true;

  private constructor(private client: Client, private server: Server) {
    client.on("error", () => this.close());
  }

  static open(server: Server, signal: AbortSignal): Promise<Wire> {
    const lacksTls = (error: unknown) => messageOf(error) === "The server does not support SSL connections";
    return withBestTls(server, async (server) => {
      const { host, port, user, password, path, options } = server;
      const client = new pg.Client({
        ...{ host, port, user, options, database: path[0] ?? user, ssl: tlsOptions(server) ?? false },
        // As a function, so that the driver never looks for a password file.
        password: () => password,
        application_name: "holdall",
        keepAlive: true,
      });
      const wire = new Wire(client as Client, server);
      signal.addEventListener("abort", () => wire.close());
      await client.connect().catch((error) => {
        wire.close();
        throw explainLogin(error, server);
      });
      return wire;
    }, lacksTls);
  }

  /** The first failure skips the steps after it. `answers` then holds those that came before. */
  run(steps: (Step | string)[], answers: Answer[] = []): Promise<Answer[]> {
    const all = steps.map((step) => typeof step === "string" ? { text: step } : step);
    let rows: Answer["rows"] = [], read: ReturnType<typeof rowReader>, wanted = true;
    const finish = ({ text = "" } = {}) => {
      answers.push({ tag: text, rows });
      [rows, wanted] = [[], true];
    };
    return new Promise((resolve, reject) => {
      this.client.query({
        submit: ({ stream }: pg.Connection) =>
          void stream.write(Buffer.concat([...steps.map(encode), serialize.sync()])),
        handleRowDescription({ fields }: { fields: pg.FieldDef[] }) {
          const { sink } = all[answers.length];
          read = rowReader(fields.map(({ dataTypeID }) => dataTypeID), sink?.fullOffsets);
          sink?.columns(fields.map(({ name }) => name));
        },
        handleDataRow({ fields }: { fields: (string | null)[] }) {
          const { sink } = all[answers.length];
          if (sink) wanted &&= sink.row(read(fields));
          else rows.push(fields);
        },
        handleCommandComplete: finish,
        handlePortalSuspended: () => finish(),
        handleEmptyQuery: () => finish(),
        handleReadyForQuery: () => resolve(answers),
        handleError: (error: unknown) => reject(explain(error, this.server)),
      });
    });
  }

  /** On a connection of its own, which the server closes once it has passed the request on. */
  cancel(): Promise<void> {
    const { server, client } = this, ssl = tlsOptions(server);
    const side = new pg.Connection({ ssl } as pg.ConnectionConfig) as unknown as Protocol;
    const request = () => side.cancel(client.processID, client.secretKey);
    return new Promise((resolve) => {
      side.on("connect", ssl ? () => side.requestSsl() : request).on("sslconnect", request);
      side.on("end", resolve).on("error", () => resolve()).connect(server.port, server.host);
      setTimeout(() => side.stream.destroy(), STOP_MS);
    });
  }

  close(): void {
    this.isOpen = false;
    this.client.connection.stream.destroy();
  }
}

/** Our own statements are few, and most go with every call. */
const encoded = new Map<string, Buffer>();

function encode(step: Step | string): Buffer {
  if (typeof step === "string") return encoded.get(step) ?? encoded.set(step, encode({ text: step })).get(step)!;
  const { text, types, values, mostRows, sink } = step;
  return Buffer.concat([
    serialize.parse({ text, types }),
    serialize.bind({ values }),
    ...sink ? [serialize.describe({ type: "P" })] : [],
    serialize.execute({ rows: mostRows }),
  ]);
}
