import assert from "node:assert/strict";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { PETS, start } from "../../support/holdall.ts";

const URIS = ["sqlite://schema", "sqlite://schema/my%20pets.db"];

for (const modern of [false, true]) {
  Deno.test(`a ${modern ? "2026" : "2025"} client hears when its calls change a schema resource`, async () => {
    const updated = [];
    await using holdall = await start({
      modern,
      files: { "my pets.db": PETS },
      options: ["--modules", "sqlite", "--writable", "."],
      prepare: (client) =>
        client.setNotificationHandler(
          modern ? "notifications/resources/updated" : ResourceUpdatedNotificationSchema,
          ({ params }) => void updated.push(params.uri),
        ),
    });
    if (modern) await holdall.client.listen({ resourceSubscriptions: URIS });
    else for (const uri of URIS) await holdall.client.subscribeResource({ uri });

    const steps = [
      ["sqlite_open", { path: "my pets.db" }, [URIS[0]]],
      ["sqlite_execute", { sql: "CREATE TABLE toys(name)", dryRun: true }, []],
      ["sqlite_execute", { sql: "CREATE TABLE toys(name)" }, URIS],
      ["sqlite_close", {}, [URIS[0]]],
    ];
    for (const [tool, args, expected] of steps) {
      await holdall.value(tool, args);
      // One pipe carries everything in order, so after another exchange no update is still on its way.
      await holdall.value("sqlite_manual");
      assert.deepEqual(updated.splice(0), expected, tool);
    }
  });
}
