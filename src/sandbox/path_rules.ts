import type { posix } from "node:path";

/** The path functions of one system, passed in so that the rules for each can be tested anywhere. */
type PlatformPath = typeof posix;

const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?$/is;

/** The names that lead from `base` down to `path`, or undefined where it lies outside. Windows ignores case. */
export function namesBelow(system: PlatformPath, base: string, path: string): string[] | undefined {
  if (path === base) return [];
  if (path.startsWith(base + system.sep)) return path.slice(base.length + 1).split(system.sep);
  const way = system.relative(base, path);
  const names = way ? way.split(system.sep) : [];
  return names[0] === ".." || system.isAbsolute(way) ? undefined : names;
}

/** Why Windows would open something other than the plain file that this path seems to name. */
export function windowsTrap(path: string): string | undefined {
  if (/^[\\/]{2}[?.][\\/]/.test(path)) return "a device path";
  const names = path.replace(/^[a-z]:/i, "").split(/[\\/]/).filter((name) => name !== "." && name !== "..");
  if (names.some((name) => name.includes(":"))) return "an alternate data stream";
  if (names.some((name) => DEVICE.test(name))) return "a device name";
  if (names.some((name) => /[. ]$/.test(name))) return "a name that ends in a dot or a space";
}

const POSIX_SYSTEM = /^\/(private\/)?(bin|boot|dev|etc|lib\w*|proc|run|sbin|sys|usr|System|Library|Applications)(\/|$)/;
const POSIX_BARE = /^\/(private\/?)?(tmp|var|var\/tmp|opt|srv|mnt|media|home|Users|Volumes)?$/;
const POSIX_STATE = /^\/(private\/)?var\/(lib|log|cache|spool|run|db)(\/|$)/;
const WINDOWS_SYSTEM = /^[a-z]:\\(windows|program files( \(x86\))?|programdata)(\\|$)/i;

/** Clients start servers in `/`, the home folder or their own folders, none of which the operator meant to share. */
export function isFitRoot(system: PlatformPath, folder: string, known: { home?: string; temp?: string }): boolean {
  if (system.dirname(folder) === folder) return false;
  const inTemp = known.temp === undefined ? undefined : namesBelow(system, known.temp, folder);
  if (inTemp?.length === 0) return false;
  if (known.home !== undefined) {
    if (namesBelow(system, folder, known.home)) return false;
    const first = namesBelow(system, known.home, folder)?.[0];
    // Windows keeps its temp folder under AppData.
    if (first) return !/^(\..*|Library|AppData|snap)$/i.test(first) || (first === "AppData" && Boolean(inTemp));
  }
  if (inTemp || /^\/(run\/media|usr\/src)\/./.test(folder)) return true;
  return ![POSIX_SYSTEM, POSIX_BARE, POSIX_STATE, WINDOWS_SYSTEM].some((pattern) => pattern.test(folder));
}

export function expandHome(system: PlatformPath, path: string, home: string | undefined): string {
  return home !== undefined && /^~([\\/]|$)/.test(path) ? system.join(home, path.slice(1)) : path;
}
