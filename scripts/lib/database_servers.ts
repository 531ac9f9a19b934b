// Starts real database servers on loopback, each in a scratch folder, as root or as an ordinary user.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { pbkdf2Sync } from "node:crypto";
import { once } from "node:events";
import { existsSync, globSync, openSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import mysql from "mysql2/promise";
import pg from "pg";

export const ADMIN_PASSWORD = "admin-s3cret";
const PROGRAMS: Record<string, string> = {
  postgres: "initdb",
  pgbouncer: "pgbouncer",
  mariadb: "mariadbd",
  trino: "trino-server",
};
const FOLDERS = [
  ...Deno.env.get("PATH")!.split(delimiter),
  "/usr/sbin",
  ...globSync("/usr/lib/postgresql/*/bin").sort().reverse(),
];

type Home = ReturnType<typeof home>;
/** Runs SQL with every right, and gives the rows of its last statement as text. */
type Admin = (sql: string, database?: string) => Promise<unknown[]>;

/** A program's path, or undefined. */
function find(program: string) {
  return FOLDERS.map((folder) => join(folder, program)).find(existsSync);
}

/** MariaDB also installs a `mysqld`, as a link to its own. */
function programOf(kind: string) {
  if (kind !== "mysql") return find(PROGRAMS[kind]);
  return FOLDERS.map((folder) => join(folder, "mysqld"))
    .find((path) => existsSync(path) && Deno.realPathSync(path).endsWith("mysqld"));
}

export function isInstalled(kind: string) {
  return Boolean(programOf(kind) && find("openssl"));
}

export function freePort() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  return listener.addr.port;
}

/** A scratch folder that a server owns. PostgreSQL refuses to run as root, so under root that is `nobody`. */
function home() {
  const folder = Deno.makeTempDirSync({ prefix: "holdall-server-" });
  const owner = Deno.uid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (owner.uid) Deno.chownSync(folder, owner.uid, owner.gid);
  const how = { cwd: folder, ...owner };
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { ...how, stdio: "pipe" });
  return { folder, how, run };
}

/** A private authority, and a certificate from it for the name localhost and the address 127.0.0.2 alone. */
function certify({ run }: Home) {
  const request = (name: string, ...rest: string[]) =>
    run(
      find("openssl")!,
      ...`req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`.split(" "),
      ...["-keyout", `${name}.key`, "-out", `${name}.crt`, ...rest],
    );
  request("ca");
  request("other-ca");
  const extensions = ["basicConstraints=CA:FALSE", "subjectAltName=DNS:localhost,IP:127.0.0.2"];
  request("server", "-CA", "ca.crt", "-CAkey", "ca.key", ...extensions.flatMap((one) => ["-addext", one]));
}

/** Runs a server until it is disposed of. */
async function serve(
  place: Home,
  port: number,
  [program, ...args]: string[],
  admin: Admin,
  signal: NodeJS.Signals = "SIGKILL",
) {
  const log = join(place.folder, "log");
  let child: ChildProcess, exited: Promise<unknown>;
  const server = {
    port,
    folder: place.folder,
    admin,
    async start() {
      const output = openSync(log, "a");
      child = spawn(program, args, { ...place.how, stdio: ["ignore", output, output] });
      exited = once(child, "exit");
      for (const deadline = Date.now() + 180_000;;) {
        const failure = await admin("SELECT 1").then(() => undefined, (error) => error);
        if (!failure) return;
        assert.ok(child.exitCode === null && Date.now() < deadline, `${failure}\n${Deno.readTextFileSync(log)}`);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    },
    async stop() {
      child.kill(signal);
      await exited;
    },
    async [Symbol.asyncDispose]() {
      await server.stop();
      Deno.removeSync(place.folder, { recursive: true });
    },
  };
  await server.start();
  return server;
}

function postgresAdmin(port: number): Admin {
  return async (sql, database = "postgres") => {
    const types = { getTypeParser: () => String };
    const client = new pg.Client({ host: "127.0.0.1", port, user: "admin", password: ADMIN_PASSWORD, database, types });
    await client.connect();
    const results = await client.query({ text: sql, rowMode: "array" }).finally(() => client.end());
    return [results].flat().at(-1)!.rows;
  };
}

export function startPostgres() {
  const place = home(), port = freePort(), bin = dirname(Deno.realPathSync(programOf("postgres")!));
  certify(place);
  Deno.writeTextFileSync(join(place.folder, "password"), ADMIN_PASSWORD);
  const init = "-D data -U admin -A scram-sha-256 --pwfile=password -E UTF8 --no-locale --no-sync";
  place.run(join(bin, "initdb"), ...init.split(" "));
  const settings = "listen_addresses=127.0.0.1,127.0.0.2 unix_socket_directories= fsync=off timezone=UTC ssl=on " +
    "ssl_cert_file=../server.crt ssl_key_file=../server.key";
  const command = [join(bin, "postgres"), "-D", "data", `-p${port}`, ...settings.split(" ").map((one) => `--${one}`)];
  return serve(place, port, command, postgresAdmin(port), "SIGQUIT");
}

/** Pools by transaction, with one server connection a login, so that whatever a client leaves meets the next. */
export function startPgBouncer(postgres: { port: number }, passwords: Record<string, string>) {
  const place = home(), port = freePort();
  certify(place);
  const logins = Object.entries({ admin: ADMIN_PASSWORD, ...passwords }).map(([name, word]) => `"${name}" "${word}"\n`);
  Deno.writeTextFileSync(join(place.folder, "logins"), logins.join(""));
  const settings = `[databases]
    * = host=127.0.0.1 port=${postgres.port}
    [pgbouncer]
    listen_addr = 127.0.0.1,127.0.0.2
    listen_port = ${port}
    unix_socket_dir =
    auth_type = scram-sha-256
    auth_file = logins
    pool_mode = transaction
    default_pool_size = 1
    server_login_retry = 0
    client_tls_sslmode = allow
    client_tls_cert_file = server.crt
    client_tls_key_file = server.key`;
  Deno.writeTextFileSync(join(place.folder, "pool.ini"), settings.replace(/^ +/gm, ""));
  return serve(place, port, [programOf("pgbouncer")!, "pool.ini"], postgresAdmin(port));
}

/** Root has no password. */
export function startMysql(kind: "mariadb" | "mysql") {
  const place = home(), port = freePort(), program = programOf(kind)!;
  certify(place);
  const at = (name: string) => join(place.folder, name);
  const common = ["--no-defaults", `--datadir=${at("data")}`, "--innodb-buffer-pool-size=32M"];
  if (kind === "mysql") place.run(program, ...common, "--initialize-insecure");
  else {
    common.push("--innodb-log-file-size=8M");
    place.run(find("mariadb-install-db")!, ...common, "--auth-root-authentication-method=normal", "--skip-test-db");
  }
  const command = [
    ...[program, ...common, "--bind-address=127.0.0.1,127.0.0.2", `--port=${port}`, `--socket=${at("socket")}`],
    ...[`--ssl-cert=${at("server.crt")}`, `--ssl-key=${at("server.key")}`, `--secure-file-priv=${place.folder}`],
    ...kind === "mysql" ? ["--mysqlx=OFF", "--skip-log-bin"] : [],
  ];
  return serve(place, port, command, async (sql, database) => {
    const settings = {
      multipleStatements: true,
      rowsAsArray: true,
      typeCast: (field: mysql.TypeCastField) => field.string("utf8"),
    };
    const connection = await mysql.createConnection({ host: "127.0.0.1", port, user: "root", database, ...settings });
    const [rows, fields] = await connection.query<mysql.RowDataPacket[][]>(`DO 0; ${sql}`).finally(() =>
      connection.end()
    );
    return fields?.at(-1) ? rows.at(-1)! : [];
  });
}

/** One node, with the catalogs tpch and memory. On `tlsPort` it serves TLS, and lets in `reader` by password. */
export async function startTrino(password: string) {
  const place = home(), port = freePort(), tlsPort = freePort();
  certify(place);
  const prefix = dirname(dirname(programOf("trino")!)), installed = join(prefix, "opt", "trino-server");
  const read = (name: string) => Deno.readTextFileSync(join(place.folder, name));
  const files = {
    "server.pem": read("server.key") + read("server.crt"),
    "etc/catalog/tpch.properties": "connector.name=tpch",
    "etc/catalog/memory.properties": "connector.name=memory",
    "etc/password-authenticator.properties": "password-authenticator.name=file\nfile.password-file=logins",
    "logins": `reader:1000:00:${pbkdf2Sync(password, new Uint8Array(1), 1000, 20, "sha1").toHex()}`,
    "etc/config.properties": `coordinator=true node-scheduler.include-coordinator=true http-server.http.port=${port}
      discovery.uri=http://127.0.0.1:${port} node.environment=test node.id=one plugin.dir=plugin node.bind-ip=127.0.0.1
      node.internal-address=127.0.0.1 http-server.https.enabled=true http-server.https.port=${tlsPort}
      http-server.https.keystore.path=server.pem http-server.authentication.type=PASSWORD
      http-server.authentication.allow-insecure-over-http=true internal-communication.shared-secret=${crypto.randomUUID()}`
      .replace(/\s+/g, "\n"),
  };
  for (const folder of ["etc/catalog", "plugin"]) Deno.mkdirSync(join(place.folder, folder), { recursive: true });
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(join(place.folder, name), text);
  for (const name of ["tpch", "memory", "password-authenticators"]) {
    Deno.symlinkSync(join(installed, "plugin", name), join(place.folder, "plugin", name));
  }
  const java = [join(prefix, "bin", "java"), "-Xmx1G", "-XX:TieredStopAtLevel=1", "-Dconfig=etc/config.properties"];
  const command = [...java, "-cp", join(installed, "lib", "*"), "io.trino.server.TrinoServer"];
  const server = await serve(place, port, command, async (sql) => {
    const headers = { "X-Trino-User": "admin", "X-Trino-Catalog": "memory", "X-Trino-Schema": "default" };
    const rows = [];
    let next = `http://127.0.0.1:${port}/v1/statement`;
    for (let request: RequestInit = { method: "POST", body: sql }; next; request = {}) {
      const { nextUri, data = [], error } = await (await fetch(next, { headers, ...request })).json();
      if (error) throw new Error(error.message);
      rows.push(...data.map((row: unknown[]) => row.map((value) => value === null ? null : String(value))));
      next = nextUri;
    }
    return rows;
  });
  return Object.assign(server, { tlsPort });
}
