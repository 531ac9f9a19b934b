// deno task pack: the npm tarball, and the .mcpb file for this machine's system, in dist. It publishes nothing.
import { join } from "node:path";
import { build } from "./build.ts";
import { BUNDLE, PROJECT } from "./lib/project.ts";
import { packMcpb } from "./pack/mcpb.ts";
import { packNpm } from "./pack/npm.ts";

await build();
for (const pack of [packNpm, packMcpb]) {
  const staging = Deno.makeTempDirSync({ prefix: "holdall-pack-" });
  try {
    const file = await pack(BUNDLE, staging, join(PROJECT, "dist"));
    console.log(`Packed ${file} (${(Deno.statSync(file).size / 1e6).toFixed(1)} MB)`);
  } finally {
    Deno.removeSync(staging, { recursive: true });
  }
}
