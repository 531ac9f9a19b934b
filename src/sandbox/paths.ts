import system from "node:path";
import { ToolError } from "../core/errors.ts";
import { quote } from "../core/json.ts";
import type { Paths, Place, Policy } from "../core/policy.ts";
import { expandHome, isSecretName, namesBelow, windowsTrap } from "./path_rules.ts";
import { realPath } from "./real_path.ts";

const MAX_PATH_LENGTH = 4096;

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
      if (!names.some(isSecretName) && (inData(real) || !inData(path))) return "allowed";
      verdict = "secret";
    }
    return verdict;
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
    const allow = (path: string) => {
      const verdict = judge(places, path);
      if (verdict === "allowed") return path;
      if (verdict === "secret") throw deny("it may hold secrets", "The operator can name that very path in an option");
      const flag = verb === "read" ? "--root DIR" : "--writable PATH";
      const what = verb === "read" ? "root" : "writable path";
      if (!places.length) throw deny(`no ${what} is set`, `Have the operator start Holdall with ${flag}`);
      const granted = places.map(({ real }) => real).join(", ");
      throw deny(`it is outside every ${what}`, `Use a path in ${granted}, or have the operator add ${flag}`);
    };
    const typed = underRealPlace(system.resolve(policy.base, expandHome(system, given, policy.home)));
    const real = realPath(allow(typed));
    return real === typed ? real : allow(real);
  }

  return {
    read: (path) => check(path, "read"),
    write: (path) => check(path, "write"),
    mayRead: (path) => judge(readable, path) === "allowed",
    mayWrite: (path) => judge(policy.writable, path) === "allowed",
    show(path) {
      const way = namesBelow(system, policy.base, path)?.join("/");
      return way === undefined || way.startsWith("~") ? path : way || ".";
    },
  };
}
