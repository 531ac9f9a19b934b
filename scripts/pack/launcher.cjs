#!/usr/bin/env node
// The npm package's command: runs the bundle on the Deno that npm installed beside it.
"use strict";
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");
const { denoArguments } = require("./package.json").holdall;

function fail(error) {
  console.error(`holdall: cannot start Deno: ${error.message.split("\n")[0]}`);
  console.error("Install again with npm's optional dependencies, on Windows, macOS or a Linux with glibc.");
  process.exit(1);
}

function launch() {
  // This finds the program whether or not npm ran install scripts. The package's own command would swallow signals.
  const deno = require("deno/install_api.cjs").runInstall();
  const args = [...denoArguments, join(__dirname, "bundle", "main.js"), ...process.argv.slice(2)];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
  const onWindows = process.platform === "win32";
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
