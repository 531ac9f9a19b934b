/** fast-check's settings: quick and seeded, unless `deno task fuzz` asks for more. */
export function fuzzing(quickRuns) {
  return { numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? quickRuns), seed: Number(Deno.env.get("FUZZ_SEED") ?? 1) };
}
