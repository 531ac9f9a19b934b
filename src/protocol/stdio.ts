import { State } from "../core/call.ts";
import { lazy } from "../core/module.ts";
import { LineTransport } from "./line_transport.ts";
import { type Greeting, Shortcut, type ShortcutParts } from "./shortcut.ts";

const DRAIN_MS = 3000;

/**
 * Serves until the input ends or `stopped` resolves, and then finishes the calls in flight. With a `greeting`, the
 * host is not asked for until a client has had its first answers.
 */
export async function serveOnStdio(
  host: ShortcutParts["host"],
  greeting: Greeting | undefined,
  stopped: Promise<unknown>,
): Promise<void> {
  const session = new State();
  let closeSdk: (() => Promise<void>) | undefined;
  const sdk = lazy(async () => {
    const { attachSdk } = await import("./stdio_sdk.ts");
    const attached = await attachSdk(await host(), transport, session, shortcut?.opening);
    closeSdk = attached.close;
    return attached;
  });
  const send = (message: object) => void transport.send(message);
  const shortcut: Shortcut | undefined = greeting && new Shortcut({ greeting, session, send, host, sdk });
  const transport: LineTransport = new LineTransport((message) => shortcut?.take(message), sdk);
  if (!shortcut) await sdk();
  transport.listen();

  await Promise.race([transport.ended, stopped]);
  // A client that closes the input and then signals is about to kill, and clean-up needs the time that is left.
  await Promise.race([transport.drain(DRAIN_MS), Promise.all([transport.ended, stopped])]);
  shortcut?.close();
  await (closeSdk ? closeSdk() : transport.close());
}
