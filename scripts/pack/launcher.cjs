#!/usr/bin/env node
// The npm package's command: runs the bundle on the Deno that npm installed beside it.
"use strict";
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");
const process = require("node:process");
const { denoArguments } = require("./package.json").holdall;

const onWindows = process.platform === "win32";

function fail(error) {
  console.error(`holdall: cannot start Deno: ${error.message.split("\n")[0]}`);
  console.error("Install again with npm's optional dependencies, on Windows, macOS or a Linux with glibc.");
  process.exit(1);
}

/**
 * The program in Deno's package for this system. Clients' entries name it, so it may not be the copy that an install
 * script makes, which an update without scripts would take away. Deno's own npm command would swallow signals.
 */
function findDeno() {
  const system = `${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  const paths = [dirname(require.resolve("deno/package.json"))];
  return require.resolve(`@deno/${system}/deno${onWindows ? ".exe" : ""}`, { paths });
}

function launch() {
  const deno = findDeno();
  const args = [...denoArguments, join(__dirname, "bundle", "main.js"), ...process.argv.slice(2)];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
  // From Node 22.15, Deno can take this process's place.
  if (process.execve && !onWindows) process.execve(deno, [deno, ...args], env);

  const child = spawn(deno, args, { env, stdio: "inherit", windowsHide: !process.stderr.isTTY });
  // A Windows console sends Ctrl+C to the child too, and `kill` there would end it at once.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => onWindows || child.kill(signal));
  child.on("error", fail);
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

try {
  launch();
} catch (error) {
  fail(error);
}
