// Everything that doctor touches: a scratch folder, a web site on loopback, and the servers that it starts.
import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { messageOf } from "../../core/errors.ts";
import { Finding } from "./check.ts";
import { Server } from "./client.ts";
import { PETS_SQL, samplePage } from "./samples.ts";

/** Throws an error that says what went wrong, or returns the reason why it cannot apply. */
export type Check = (lab: Lab) => string | void | Promise<string | void>;

export class Lab {
  readonly folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "holdall-doctor-" }));
  readonly root = join(this.folder, "root");
  /** The paths that the site was asked for. */
  readonly visits: string[] = [];
  #site?: Deno.HttpServer<Deno.NetAddr>;
  #servers: Server[] = [];

  constructor() {
    Deno.mkdirSync(join(this.root, "out"), { recursive: true });
  }

  /** Paths start at the root, so "../x" lies outside it. Returns the absolute path. */
  write(path: string, text: string | Uint8Array): string {
    const file = join(this.root, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  /** Makes a database with one table, pets, of one row. */
  database(path: string): string {
    const file = this.write(path, "");
    const db = new DatabaseSync(file);
    db.exec(PETS_SQL);
    db.close();
    return file;
  }

  get sitePort(): number {
    this.#site ??= Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      const { pathname } = new URL(url);
      this.visits.push(pathname);
      return samplePage(pathname);
    });
    return this.#site.addr.port;
  }

  url(path: string): string {
    return `http://127.0.0.1:${this.sitePort}${path}`;
  }

  /** A server with every module, whose root and data folder are scratch. */
  spawn(options: string[], env?: Record<string, string>): Server {
    const scratch = ["--root", this.root, "--data-dir", join(this.folder, "data")];
    const server = new Server([...options, ...scratch, "--modules", "all", "--log-level", "error"], this.folder, env);
    this.#servers.push(server);
    return server;
  }

  /** A server that has shaken hands, and may write in out/. */
  start(...options: string[]): Promise<Server> {
    return this.spawn([...options, "--writable", join(this.root, "out")]).greet().catch((error) => {
      throw new Finding(messageOf(error), `Install Holdall again, and check that ${Deno.execPath()} is allowed to run`);
    });
  }

  /** Each check has servers of its own, so that the memory of their cells does not add up. */
  async stopServers(): Promise<void> {
    await Promise.all(this.#servers.splice(0).map((server) => server.stop()));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stopServers();
    await this.#site?.shutdown();
    // Windows holds a folder for a moment after the last process in it has ended.
    await rm(this.folder, { recursive: true, maxRetries: 10 });
  }
}
