import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { exec, PROJECT } from "../../scripts/lib/project.ts";
import { runCli } from "../support/holdall.ts";

export const WINDOWS = Deno.build.os === "windows";
/** A folder's name that breaks careless quoting. */
export const AWKWARD = "我的 工具's (new)";
export const DENO_DIR = JSON.parse(await exec([Deno.execPath(), "info", "--json"], { cwd: PROJECT })).denoDir;

/** The scratch place with a home folder of its own, so that no client's real file can be reached. */
export function withHome(place) {
  const home = join(place.folder, "home");
  Deno.mkdirSync(home, { recursive: true });
  const env = { ...place.env, HOME: home, USERPROFILE: home, DENO_DIR };
  return { ...place, home, env };
}

/** The project's files as they are now, without what git ignores. */
export function copyProject(folder, names = Array.from(Deno.readDirSync(PROJECT), ({ name }) => name)) {
  for (const name of names.filter((name) => ![".git", "dist"].includes(name))) {
    cpSync(join(PROJECT, name), join(folder, name), { recursive: true });
  }
}

/** Runs a command that must succeed, and gives its output. */
export async function succeed(command, place, how) {
  const { code, stdout, stderr } = await runCli([], place, { command, ...how });
  assert.equal(code, 0, `${command.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** Makes one call through a client's entry, from the top folder and with only the entry's own variables. */
export async function callThrough({ command, env = {} }, name, args) {
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(command[0], { args: command.slice(1), cwd: "/", env, clearEnv: true, ...pipes })
    .spawn();
  const stdin = child.stdin.getWriter();
  const stderr = new Response(child.stderr).text();
  await stdin.write(new TextEncoder().encode(JSON.stringify(message) + "\n"));
  let text = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.endsWith("\n")) await stdin.close();
  }
  await child.status;
  assert.ok(text, await stderr);
  await stderr;
  return JSON.parse(JSON.parse(text).result.content[0].text);
}
