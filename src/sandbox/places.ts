// Paths as the operator types them.
import system from "node:path";
import type { Place } from "../core/policy.ts";
import { expandHome } from "./path_rules.ts";
import { readEnv } from "./permissions.ts";
import { realPath } from "./real_path.ts";

export function homeFolder(): string | undefined {
  return readEnv(Deno.build.os === "windows" ? "USERPROFILE" : "HOME");
}

export function absolutePath(path: string): string {
  return system.resolve(Deno.cwd(), expandHome(system, path, homeFolder()));
}

export function place(path: string): Place {
  const typed = absolutePath(path);
  return { typed, real: realPath(typed) };
}

export function userDataFolder(home: string): string {
  if (Deno.build.os === "windows") return readEnv("LOCALAPPDATA") ?? system.join(home, "AppData", "Local");
  if (Deno.build.os === "darwin") return system.join(home, "Library", "Application Support");
  return readEnv("XDG_DATA_HOME") ?? system.join(home, ".local", "share");
}
