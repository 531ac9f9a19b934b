import { start } from "../support/holdall.ts";

/** Starts a server on stdio with these plug-ins, given as file name to source. */
export function startWith(plugins, { options = [], files, ...rest } = {}) {
  const flags = Object.keys(plugins).flatMap((name) => ["--plugin", name]);
  return start({ files: { ...files, ...plugins }, options: ["--modules", "health", ...flags, ...options], ...rest });
}

/** The source of a plug-in whose tools are these functions, by name. Each takes any arguments. */
export function pluginOf(name, handlers, fields = "") {
  const tools = Object.entries(handlers)
    .map(([tool, run]) => `{ name: "${tool}", description: "A tool", input: { type: "object" }, run: ${run} }`);
  return `export default { name: "${name}", ${fields} tools: [${tools.join(",\n")}] };`;
}
