import { invalid, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";

type Id = string | number;

export interface Location {
  id: Id;
  name: string;
  pinned?: boolean;
}

export interface Post {
  locationId: Id;
  rating?: number;
  votes?: number;
  advantages?: string[];
}

export interface Hotspot extends Required<Location> {
  rank: number;
  heat: number;
  postCount: number;
  topAdvantages: { name: string; freq: number }[];
}

const TOP_TAGS = 6;
/** Ratings are summed as whole millionths, so that a heat of 22.05 rounds up whatever the order of the posts. */
const RATING_SCALE = 1e6;

class Tally {
  posts = 0;
  votes = 0;
  ratings = 0;
  ratingSum = 0;
  tags = new Map<string, number>();

  constructor(readonly location: Location) {}

  count({ rating, votes = 0, advantages = [] }: Post): void {
    this.posts++;
    this.votes += votes;
    if (rating !== undefined) {
      this.ratings++;
      this.ratingSum += Math.round(rating * RATING_SCALE);
    }
    for (const tag of advantages) this.tags.set(tag, (this.tags.get(tag) ?? 0) + 1);
  }

  summary(): Omit<Hotspot, "rank"> {
    const { id, name, pinned = false } = this.location;
    const ratingTenths = this.ratings && Math.round(50 * this.ratingSum / (this.ratings * RATING_SCALE));
    const tenths = 20 * this.posts + 30 * this.votes + ratingTenths;
    if (!Number.isSafeInteger(tenths)) {
      throw new ToolError("too_large", `The votes or ratings of ${quote(name)} are too large to add up exactly`);
    }
    const topAdvantages = [...this.tags].sort((a, b) => b[1] - a[1]).slice(0, TOP_TAGS)
      .map(([name, freq]) => ({ name, freq }));
    return { id, name, pinned, heat: tenths / 10, postCount: this.posts, topAdvantages };
  }
}

/** Sorts are stable, so tied places keep their input order, and tied tags that of their first appearance. */
export function rankHotspots(locations: Location[], posts: Post[]): { ranking: Hotspot[]; unmatchedPosts: number } {
  const tallies = new Map<string, Tally>();
  for (const location of locations) {
    const id = asText(location.id);
    if (tallies.has(id)) {
      throw invalid(
        `Two locations have the id ${quote(id)}`,
        'Give each its own id. Ids match as text, so 1 and "1" are the same',
      );
    }
    tallies.set(id, new Tally(location));
  }

  let unmatchedPosts = 0;
  for (const post of posts) {
    const tally = tallies.get(asText(post.locationId));
    if (tally) tally.count(post);
    else unmatchedPosts++;
  }

  const ranking = [...tallies.values()].map((tally) => tally.summary())
    .sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.heat - a.heat)
    .map((hotspot, index) => ({ rank: index + 1, ...hotspot }));
  return { ranking, unmatchedPosts };
}

function asText(id: Id): string {
  if (typeof id === "string" || Math.abs(id) <= Number.MAX_SAFE_INTEGER) return String(id);
  throw invalid(`The id ${id} is too long for a JSON number, so its last digits may be lost`, "Pass ids as strings");
}
