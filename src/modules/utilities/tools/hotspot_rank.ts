import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { page } from "../../../core/paging.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { compute } from "../cells.ts";

const id = z.union([z.string(), z.number()]);

// Records may carry other fields, such as city and createdAt, which play no part in the ranking.
export const hotspotRank = defineTool({
  name: "travel_hotspot_rank",
  description: "Rank places: pinned first, then by heat = 2×posts + 3×votes + 5×mean rating. Gives their top tags.",
  effect: "read",
  paged: ["ranking"],
  input: z.strictObject({
    locations: z.array(z.object({ id, name: z.string(), pinned: z.boolean().optional() })),
    posts: z.array(z.object({
      locationId: id,
      rating: z.number().min(0).optional(),
      votes: z.int().optional(),
      advantages: z.array(z.string()).optional().describe("Tags"),
    })),
    ...pagingInput(1000, 100_000),
  }),
  async run({ locations, posts, ...paging }, call) {
    const { ranking, unmatchedPosts } = await call.in(compute).rankHotspots(locations, posts);
    const { items, ...cut } = page(ranking, paging);
    return { ranking: items, totalLocations: locations.length, unmatchedPosts, ...cut };
  },
});
