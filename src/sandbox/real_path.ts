import { basename, dirname, join, resolve } from "node:path";
import { ToolError } from "../core/errors.ts";
import { quote } from "../core/json.ts";

const MAX_LINKS = 40;

/**
 * An absolute path with its links resolved, even where its end does not exist or is a dangling link. Resolving stops
 * where Deno's grant does, which leaves a path that the caller will refuse.
 */
export function realPath(path: string, links = 0): string {
  try {
    return Deno.realPathSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable || dirname(path) === path) return path;
  }
  if (links > MAX_LINKS) throw new ToolError("invalid_input", `The path ${quote(path)} is a loop of links`);
  const folder = realPath(dirname(path), links);
  const leaf = join(folder, basename(path));
  let target;
  try {
    target = Deno.readLinkSync(leaf);
  } catch {
    return leaf;
  }
  return realPath(resolve(folder, target), links + 1);
}
