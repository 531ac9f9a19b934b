import type { Definition } from "./facts.ts";
import { languageNameOf } from "./languages/mod.ts";

/** Whether `new` or a call of the class is what runs this method. */
export function isConstructor({ key, name, parent }: Definition, file: string): boolean {
  const names: Record<string, string | undefined> = {
    typescript: "constructor",
    python: "__init__",
    ruby: "initialize",
    php: "__construct",
    ...Object.fromEntries(["java", "csharp", "cpp"].map((language) => [language, key.split(".").at(-2)])),
  };
  return parent !== undefined && key !== parent && name === names[languageNameOf(file)!];
}
