import { ToolEntry } from "../src/core/registry.ts";
import { type Listed, shapeOf } from "../src/modules/listing.ts";
import { BUILT_IN_NAMES, loadBuiltIns } from "../src/modules/mod.ts";
import { createPolicy } from "../src/sandbox/policy.ts";

export async function listing(): Promise<Listed[]> {
  const policies = [undefined, "any"].flatMap((db) =>
    [[], ["any"]].flatMap((writable) =>
      [[], ["any"]].map((writableDatabase) =>
        createPolicy({ db, writable, database: ["any=trino://user@host"], writableDatabase })
      )
    )
  );
  return (await loadBuiltIns(BUILT_IN_NAMES)).flatMap((module) =>
    (module.tools ?? []).map((tool) => ({
      module: module.name,
      cell: module.cells?.[0].name,
      shapes: policies.filter((policy) => tool.when?.(policy) ?? true).map(shapeOf),
      tool: new ToolEntry(module, tool).listing,
    }))
  );
}
