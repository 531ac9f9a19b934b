// The one place that knows whether Holdall runs from source, as a bundle or as a compiled binary.
import { fileURLToPath } from "node:url";

const fromSource = import.meta.url.endsWith(".ts");

/** A bundle's files all lie in one folder. */
export function entryUrl(name: "main" | "worker"): string {
  return new URL(fromSource ? `../${name}.ts` : `./${name}.js`, import.meta.url).href;
}

/** Needed however Holdall's permissions are given. */
export const RUNTIME_FLAGS = ["--no-prompt", "--unstable-worker-options", "--unstable-no-legacy-abort"];

/** Everything but FFI and remote imports. The host and each cell narrow this as they start. */
export const PERMISSION_FLAGS = ["read", "write", "net", "env", "run", "sys"].map((name) => `--allow-${name}`);

/** The command that starts this same Holdall, whatever deno.json lies in the working folder. */
export function selfCommand(permissions: string[] = PERMISSION_FLAGS): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const config = fromSource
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
