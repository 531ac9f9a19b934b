import assert from "node:assert/strict";
import { start } from "../../../support/holdall.ts";

Deno.test("travel_hotspot_rank", async (t) => {
  await using server = await start({ options: ["--modules", "travel"] });
  const lake = { id: "lake", name: "Lake", city: "Hangzhou", category: "nature" };
  const heat = async (ratings) => {
    const posts = ratings.map((rating, id) => ({ id, locationId: "lake", rating, createdAt: "2025-03-07" }));
    return (await server.value("travel_hotspot_rank", { locations: [lake], posts })).ranking[0].heat;
  };

  await t.step("rounds a half up, where floating point would fall just short", async () => {
    assert.equal(await heat([4.01]), 22.1);
    assert.equal(await heat([1.13]), 7.7);
  });

  await t.step("counts a rating of zero in the mean, and a null one not", async () => {
    assert.equal(await heat([4, 0]), 14);
    assert.equal(await heat([4, null]), 24);
  });

  await t.step("pages a long ranking, and ranks across pages", async () => {
    const locations = Array.from({ length: 1200 }, (_, id) => ({ id, name: `Place ${id}` }));
    const first = await server.value("travel_hotspot_rank", { locations, posts: [{ locationId: 1199 }] });
    assert.deepEqual([first.ranking[0].id, first.totalLocations, first.nextOffset], [1199, 1200, first.ranking.length]);
    assert.ok(JSON.stringify(first).length <= 16_000);
    const rest = await server.value("travel_hotspot_rank", { locations, posts: [], offset: 1000, limit: 500 });
    assert.deepEqual([rest.ranking[0].rank, rest.ranking.length, rest.truncated], [1001, 200, false]);
  });

  await t.step("refuses a numeric id that may have lost digits", async () => {
    const { hint } = await server.failure("travel_hotspot_rank", { locations: [{ ...lake, id: 2 ** 60 }], posts: [] });
    assert.match(hint, /as strings/);
  });
});
