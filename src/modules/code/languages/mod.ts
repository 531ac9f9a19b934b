import process from "node:process";
import { lazy } from "../../../core/module.ts";
import type { Language } from "../link/entities.ts";

/** The compiler takes itself to be in a browser while it loads, and so asks for no file or variable. */
async function loadTypeScript(): Promise<Language> {
  Object.assign(process, { browser: true });
  try {
    return (await import("../typescript/language.ts")).typescript;
  } finally {
    Reflect.deleteProperty(process, "browser");
  }
}

const LANGUAGES: Record<string, { files: RegExp; load(): Promise<Language> }> = {
  typescript: { files: /\.([jt]sx?|[cm][jt]s)$/, load: lazy(loadTypeScript) },
  python: { files: /\.pyi?$/, load: lazy(async () => (await import("./python.ts")).load()) },
  go: { files: /\.go$/, load: lazy(async () => (await import("./go.ts")).load()) },
  rust: { files: /\.rs$/, load: lazy(async () => (await import("./rust.ts")).load()) },
  java: { files: /\.java$/, load: lazy(async () => (await import("./java.ts")).load()) },
};

export function languageNameOf(file: string): string | undefined {
  return Object.keys(LANGUAGES).find((name) => LANGUAGES[name].files.test(file));
}

export function languageOf(file: string): Promise<Language> {
  return LANGUAGES[languageNameOf(file)!].load();
}
