export default {
  name: "lines",
  needs: { read: true },
  tools: [{
    name: "count_lines",
    description: "Count the lines of a text file that contain a word",
    effect: "read",
    input: {
      type: "object",
      required: ["path"],
      properties: { path: { type: "string" }, word: { type: "string", default: "" } },
    },
    async run({ path, word }, ctx) {
      const text = await Deno.readTextFile(ctx.paths.read(path));
      return { count: text.split("\n").filter((line) => line && line.includes(word)).length };
    },
  }],
};
