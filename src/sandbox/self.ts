// The one place that knows whether Holdall runs from source, as a bundle or as a compiled binary.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const FROM_SOURCE = import.meta.url.endsWith(".ts");

/** A bundle's files all lie in one folder. */
export function entryUrl(name: "main" | "worker" | "chunks"): string {
  return new URL(FROM_SOURCE ? `../${name}.ts` : `./${name}.js`, import.meta.url).href;
}

/** The folder that Holdall's code loads from. In a compiled binary it is a folder of the embedded files. */
export function ownFolder(): string {
  return dirname(fileURLToPath(entryUrl("main")));
}

/** Needed however Holdall's permissions are given. */
export const RUNTIME_FLAGS = ["--no-prompt", "--unstable-worker-options", "--unstable-no-legacy-abort"];

/** Everything but FFI and remote imports. The host and each cell narrow this as they start. */
export const PERMISSION_FLAGS = ["read", "write", "net", "env", "run", "sys"].map((name) => `--allow-${name}`);

/** Nearly all that the host makes as it starts stays alive, so V8 gets room enough not to collect meanwhile. */
const HOST_HEAP = "--v8-flags=--min-semi-space-size=16";

/** What a launcher gives Deno ahead of the bundle's main.js. */
export const BUNDLE_ARGUMENTS = ["run", "--quiet", "--no-config", HOST_HEAP, ...RUNTIME_FLAGS, ...PERMISSION_FLAGS];

/** The command that starts this same Holdall, whatever deno.json lies in the working folder. */
export function selfCommand(permissions: string[] = PERMISSION_FLAGS): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const config = FROM_SOURCE
    ? ["--config", fileURLToPath(new URL("../../deno.json", import.meta.url))]
    : ["--no-config"];
  return [
    Deno.execPath(),
    "run",
    "--quiet",
    ...config,
    ...RUNTIME_FLAGS,
    ...permissions,
    fileURLToPath(entryUrl("main")),
  ];
}

/** What `deno task install` puts beside the bundle. On Windows it is a .cmd file, which needs a shell. */
export function installedLauncher(): string | undefined {
  const isInstalled = Deno.build.os !== "windows" && Deno.execPath() === join(ownFolder(), "deno") &&
    ownFolder().endsWith("/lib/holdall");
  return isInstalled ? join(ownFolder(), "..", "..", "bin", "holdall") : undefined;
}

/** The shortest command that is certain to start this Holdall, which need not be on the user's PATH. */
export function userCommand(): string[] {
  const launcher = installedLauncher();
  return launcher
    ? [launcher]
    : selfCommand(["-A"]).filter((word) => word !== "--quiet" && !RUNTIME_FLAGS.includes(word));
}
