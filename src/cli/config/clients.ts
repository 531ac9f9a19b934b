// Where each client keeps its servers, and in what shape.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "./launch.ts";

/** What decides where a client's file lies. */
export interface Machine {
  os: string;
  home: string;
  env(name: string): string | undefined;
}

export interface Client {
  format: "json" | "toml";
  /** The key that holds its servers. */
  key: string;
  entry(launch: Launch): Record<string, unknown>;
  /** Left out where the entry can only be pasted into the client's settings. */
  file?(machine: Machine): string;
}

const plain = ({ command: [command, ...args], env }: Launch) => ({ command, args, ...named("env", env) });
const typed = (launch: Launch) => ({ type: "stdio", ...plain(launch) });
const usual = { format: "json", key: "mcpServers", entry: plain } as const;

export const CLIENTS: Record<string, Client> = {
  "claude-desktop": { ...usual, file: (machine) => join(claudeFolder(machine), "claude_desktop_config.json") },
  "claude-code": {
    ...usual,
    entry: typed,
    file: ({ home, env }) => join(env("CLAUDE_CONFIG_DIR") ?? home, ".claude.json"),
  },
  "cursor": { ...usual, entry: typed, file: ({ home }) => join(home, ".cursor", "mcp.json") },
  "vscode": {
    format: "json",
    key: "servers",
    entry: typed,
    file: (machine) => join(appFolder(machine), "Code", "User", "mcp.json"),
  },
  "cline": { ...usual, file: clineFile },
  "cherry-studio": usual,
  "codex": {
    format: "toml",
    key: "mcp_servers",
    entry: plain,
    file: ({ home, env }) => join(env("CODEX_HOME") ?? join(home, ".codex"), "config.toml"),
  },
  "opencode": {
    format: "json",
    key: "mcp",
    entry: ({ command, env }) => ({ type: "local", command, ...named("environment", env) }),
    file: (machine) =>
      firstPresent(["json", "jsonc"].map((end) => join(xdgFolder(machine), "opencode", `opencode.${end}`))),
  },
  "gemini": { ...usual, file: ({ home }) => join(home, ".gemini", "settings.json") },
};

function named(key: string, env: Launch["env"]): Record<string, Launch["env"]> {
  return Object.keys(env).length ? { [key]: env } : {};
}

function firstPresent(paths: string[]): string {
  return paths.find((path) => existsSync(path)) ?? paths[0];
}

function xdgFolder({ home, env }: Machine): string {
  return env("XDG_CONFIG_HOME") ?? join(home, ".config");
}

function appFolder(machine: Machine): string {
  if (machine.os === "darwin") return join(machine.home, "Library", "Application Support");
  if (machine.os === "windows") return machine.env("APPDATA") ?? join(machine.home, "AppData", "Roaming");
  return xdgFolder(machine);
}

/** The Windows Store's build keeps a private copy of the application-data folder. */
function claudeFolder(machine: Machine): string {
  const packages = join(machine.env("LOCALAPPDATA") ?? join(machine.home, "AppData", "Local"), "Packages");
  const installed = machine.os === "windows" && existsSync(packages) ? readdirSync(packages) : [];
  const store = installed.find((name) => name.startsWith("Claude_"));
  return store ? join(packages, store, "LocalCache", "Roaming", "Claude") : join(appFolder(machine), "Claude");
}

function clineFile(machine: Machine): string {
  const folders = [
    join(machine.home, ".cline", "data"),
    join(appFolder(machine), "Code", "User", "globalStorage", "saoudrizwan.claude-dev"),
  ];
  return machine.env("CLINE_MCP_SETTINGS_PATH") ??
    firstPresent(folders.map((folder) => join(folder, "settings", "cline_mcp_settings.json")));
}
