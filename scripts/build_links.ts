// Rewrites how the bundle's files refer to each other, for a quick start.
import { join } from "node:path";

export const SDK_SHIMS = "@modelcontextprotocol/server/_shims";
const LAZY_IMPORT = /\bimport\(("\.\/[\w.-]+\.js")\)/g;
/** The bundler's helpers, which every thread loads, import `node:module`: a tenth of start-up, for a rare `require`. */
const EAGER_REQUIRE = /import\{createRequire as ([\w$]+)\}from"node:module";var ([\w$]+)=\1\(import\.meta\.url\);/;
const LAZY_REQUIRE = 'var $2=(id)=>process.getBuiltinModule("node:module").createRequire(import.meta.url)(id);';

/**
 * Deno reads and parses every file that a literal `import()` names before it runs any: 15 MB, in each process. So the
 * names are hidden from it, and listed in chunks.js for a Worker that may not read files once it runs.
 */
export function relink(folder: string): void {
  const lazyImports = new Set<string>();
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    const code = Deno.readTextFileSync(path).replaceAll(`"${SDK_SHIMS}"`, '"./sdk_shims.js"').replace(
      EAGER_REQUIRE,
      LAZY_REQUIRE,
    );
    const hide = (whole: string, file: string) => (lazyImports.add(whole), `import(String(${file}))`);
    Deno.writeTextFileSync(path, code.replace(LAZY_IMPORT, hide));
  }
  Deno.writeTextFileSync(join(folder, "chunks.js"), `export default () => [${[...lazyImports].sort()}];\n`);
}
