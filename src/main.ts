// A cell starts through this file too, so nothing is imported until the role is known.
if (Deno.args[0] === "__cell") {
  (await import("./sandbox/cell_main.ts")).runCellProcess(JSON.parse(Deno.args[1]));
} else {
  await (await import("./cli/main.ts")).main(Deno.args);
}
