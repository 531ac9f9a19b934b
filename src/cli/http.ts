import { messageOf, StartupError } from "../core/errors.ts";
import { logText } from "../core/log.ts";
import { listen } from "../protocol/http/serve.ts";
import { httpSettings } from "../protocol/http/settings.ts";
import { readEnv } from "../sandbox/permissions.ts";
import { absolutePath } from "../sandbox/places.ts";
import type { CommandLine } from "./options.ts";
import { stopSignal, withStartup } from "./startup.ts";

/** Lets a call that runs to its deadline still report that. */
const DRAIN_MARGIN_MS = 1000;

export async function run({ options, operands }: CommandLine): Promise<number> {
  if (operands.length) throw new StartupError(`"http" takes only options, not "${operands[0]}". A port is --port N`);
  // Before the host starts, since it gives up the environment and files.
  const givenKey = readKey();
  const settings = httpSettings(options, givenKey ?? crypto.getRandomValues(new Uint8Array(24)).toHex());
  await withStartup(options, async (startup) => {
    startup.startEarlyCells();
    const host = await startup.load();
    const stopped = stopSignal();
    const server = await listen(host, settings);
    host.startModules();
    if (!givenKey) logText(`MCP_API_KEY is not set, so the key until exit is: ${settings.key}`);
    logText(`Serving MCP at ${server.url}`);
    await stopped;
    await server.drain(startup.spec.policy.timeoutMs + DRAIN_MARGIN_MS);
  }, "net");
  return 0;
}

function readKey(): string | undefined {
  const [variable, file] = [readEnv("MCP_API_KEY"), readEnv("MCP_API_KEY_FILE")];
  const key = (variable ?? (file && readKeyFile(file)))?.trim();
  if (key === undefined || /^[!-~]+$/.test(key)) return key;
  const source = variable ? "MCP_API_KEY" : `The key file ${file}`;
  throw new StartupError(`${source} must hold one key, of ASCII letters, digits and punctuation with no spaces`);
}

function readKeyFile(file: string): string {
  try {
    return Deno.readTextFileSync(absolutePath(file));
  } catch (error) {
    throw new StartupError(`Cannot read MCP_API_KEY_FILE: ${messageOf(error)}`);
  }
}
