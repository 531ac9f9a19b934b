import system from "node:path";
import { ToolError } from "../core/errors.ts";
import { quote } from "../core/json.ts";
import type { Paths, Place, Policy } from "../core/policy.ts";
import { isKeyFile } from "./key_files.ts";
import { expandHome, namesBelow, windowsTrap } from "./path_rules.ts";
import { realPath } from "./real_path.ts";
import { isSecretFileName, isSecretPlace } from "./secret_names.ts";

const MAX_PATH_LENGTH = 4096;
/** A scan lists thousands of these at every call, so their content is judged only when they are read. */
const SOURCE_CODE = /\.([cm]?[jt]sx?|pyi?|go|rs|java|vue|svelte|[ch](pp)?|cc|cs|rb)$/;

export function readablePlaces({ roots, db, writable }: Policy): Place[] {
  return [...roots, ...db ? [db] : [], ...writable];
}

/** Deno follows a link out of a granted folder and knows no secret files, so both are checked here. */
export function createPaths(policy: Policy): Paths {
  const readable = readablePlaces(policy);
  const inData = (path: string) => namesBelow(system, policy.dataDir, path) !== undefined;

  /** Only the names below a grant count, so an option that names a secret path lets it through. */
  function judge(places: Place[], path: string): "allowed" | "secret" | "outside" {
    let verdict: "secret" | "outside" = "outside";
    for (const { real } of places) {
      const names = namesBelow(system, real, path);
      if (!names) continue;
      const isSecret = names.some((name, at) => isSecretPlace(names[at - 1] ?? system.basename(real), name));
      if (!isSecret && (inData(real) || !inData(path))) return "allowed";
      verdict = "secret";
    }
    return verdict;
  }

  /** Looks at the file itself, so the path must be inside a grant. */
  function isSecretFile(places: Place[], path: string, typed = path): boolean {
    if (places.some(({ real }) => namesBelow(system, real, path)?.length === 0)) return false;
    const info = statOf(path);
    if (info?.isDirectory) return false;
    const byName = (one: string) => isSecretFileName(system.basename(system.dirname(one)), system.basename(one));
    return byName(path) || byName(typed) || (info !== undefined && isKeyFile(path, info));
  }

  /** Respells a path that starts with a grant as the operator typed it. */
  function underRealPlace(path: string): string {
    for (const { typed, real } of readable) {
      const names = typed === real ? undefined : namesBelow(system, typed, path);
      if (names) return system.join(real, ...names);
    }
    return path;
  }

  function check(given: string, verb: "read" | "write"): string {
    const deny = (reason: string, hint?: string) =>
      new ToolError("permission_denied", `Cannot ${verb} ${quote(given)}: ${reason}`, { hint });
    if (!given || given.includes("\0") || given.length > MAX_PATH_LENGTH) {
      throw new ToolError("invalid_input", `Cannot ${verb} ${quote(given)}: it is not a valid path`);
    }
    const trap = Deno.build.os === "windows" && windowsTrap(given);
    if (trap) throw deny(`it is ${trap}`);
    const places = verb === "read" ? readable : policy.writable;
    const secret = () => deny("it may hold secrets", "The operator can name that very path in an option");
    const allow = (path: string) => {
      const verdict = judge(places, path);
      if (verdict === "allowed") return path;
      if (verdict === "secret") throw secret();
      const flag = verb === "read" ? "--root DIR" : "--writable PATH";
      const what = verb === "read" ? "root" : "writable path";
      if (!places.length) throw deny(`no ${what} is set`, `Have the operator start Holdall with ${flag}`);
      const granted = places.map(({ real }) => real).join(", ");
      throw deny(`it is outside every ${what}`, `Use a path in ${granted}, or have the operator add ${flag}`);
    };
    const typed = underRealPlace(system.resolve(policy.base, expandHome(system, given, policy.home)));
    const real = realPath(allow(typed));
    if (real !== typed) allow(real);
    if (isSecretFile(places, real, typed)) throw secret();
    return real;
  }

  return {
    read: (path) => check(path, "read"),
    write: (path) => check(path, "write"),
    mayRead: (path) => judge(readable, path) === "allowed" && (SOURCE_CODE.test(path) || !isSecretFile(readable, path)),
    mayWrite: (path) => judge(policy.writable, path) === "allowed" && !isSecretFile(policy.writable, path),
    show(path) {
      const way = namesBelow(system, policy.base, path)?.join("/");
      return way === undefined || way.startsWith("~") ? path : way || ".";
    },
  };
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}
