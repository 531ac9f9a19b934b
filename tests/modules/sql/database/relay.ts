// Stands between Holdall and a server on loopback, to break the line at a chosen moment.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Set `silent` to answer nothing, or `cutAfter` to hang up once the client has sent that text. */
export async function startRelay(port) {
  const sockets = new Set();
  const listener = createServer((client) => {
    const server = connect(port, "127.0.0.1");
    let isCut = false;
    for (const socket of [client, server]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => [client, server].forEach((one) => one.destroy()));
    }
    client.on("data", (bytes) => {
      relay.sent += bytes.toString("latin1");
      isCut ||= Boolean(relay.cutAfter && bytes.includes(relay.cutAfter));
      if (!relay.silent) server.write(bytes);
    });
    server.on("data", (bytes) => isCut ? client.destroy() : relay.silent || client.write(bytes));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const relay = {
    port: listener.address().port,
    sent: "",
    silent: false,
    cutAfter: undefined,
    [Symbol.dispose]() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return relay;
}
