// Rewrites how the bundle's files refer to each other, for a quick start.
import assert from "node:assert/strict";
import { join } from "node:path";

export const SDK_SHIMS = "@modelcontextprotocol/server/_shims";
const LAZY_IMPORT = /\bimport\(("\.\/[\w.-]+\.js")\)/g;

/** Slow helpers of the bundler's, and what takes their place. */
const HELPERS: [RegExp, string][] = [
  // Every thread would import `node:module`: a tenth of start-up, for a rare `require`.
  [
    /import\{createRequire as ([\w$]+)\}from"node:module";var ([\w$]+)=\1\(import\.meta\.url\);/,
    'var $2=(id)=>process.getBuiltinModule("node:module").createRequire(import.meta.url)(id);',
  ],
  // Fonts and wasm would be decoded by a loop in JavaScript.
  [/\(\(\)=>\{var \w=new Uint8Array\(128\);for\(var \w=0;\w<64;.*?return \w\}\}\)\(\)/, "Uint8Array.fromBase64"],
];

/**
 * Deno reads and parses every file that a literal `import()` names before it runs any: 15 MB, in each process. So the
 * names are hidden from it, and listed in chunks.js for a Worker that may not read files once it runs.
 */
export function relink(folder: string): void {
  const lazyImports = new Set<string>();
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    let code = Deno.readTextFileSync(path).replaceAll(`"${SDK_SHIMS}"`, '"./sdk_shims.js"');
    if (code.includes(" as __commonJS")) {
      for (const [helper, quicker] of HELPERS) {
        assert.match(code, helper);
        code = code.replace(helper, quicker);
      }
    }
    const hide = (whole: string, file: string) => (lazyImports.add(whole), `import(String(${file}))`);
    Deno.writeTextFileSync(path, code.replace(LAZY_IMPORT, hide));
  }
  Deno.writeTextFileSync(join(folder, "chunks.js"), `export default () => [${[...lazyImports].sort()}];\n`);
}
