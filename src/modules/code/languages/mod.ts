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
  typescript: { files: /\.([jt]sx?|[cm][jt]s|vue|svelte)$/, load: lazy(loadTypeScript) },
  python: { files: /\.pyi?$/, load: lazy(async () => (await import("./python/mod.ts")).load()) },
  go: { files: /\.go$/, load: lazy(async () => (await import("./go/mod.ts")).load()) },
  rust: { files: /\.rs$/, load: lazy(async () => (await import("./rust/mod.ts")).load()) },
  java: { files: /\.java$/, load: lazy(async () => (await import("./java/mod.ts")).load()) },
  c: { files: /\.c$/, load: lazy(async () => (await import("./tagged/c.ts")).load()) },
  cpp: {
    files: /\.(h|cc|hh|[ch](pp|xx|\+\+)|inl|[it]pp)$/,
    load: lazy(async () => (await import("./tagged/cpp.ts")).load()),
  },
  csharp: { files: /\.cs$/, load: lazy(async () => (await import("./tagged/csharp.ts")).load()) },
  ruby: {
    files: /\.(rb|rake|ru|gemspec)$|(^|\/)Rakefile$/,
    load: lazy(async () => (await import("./tagged/ruby.ts")).load()),
  },
  php: { files: /\.(php|phtml)$/, load: lazy(async () => (await import("./tagged/php.ts")).load()) },
};

/** Every mention that is read asks. */
const namesByFile = new Map<string, string | undefined>();

export function languageNameOf(file: string): string | undefined {
  return namesByFile.getOrInsertComputed(
    file,
    () => Object.keys(LANGUAGES).find((name) => LANGUAGES[name].files.test(file)),
  );
}

export function isReadByName(file: string): boolean {
  return ["c", "cpp", "csharp", "ruby", "php"].includes(languageNameOf(file)!);
}

/** Whether code in one file can name what the other declares. */
export function areAkin(a: string, b: string): boolean {
  const one = languageNameOf(a), other = languageNameOf(b);
  return one === other || one?.replace("cpp", "c") === other?.replace("cpp", "c");
}

export function languageOf(file: string): Promise<Language> {
  return LANGUAGES[languageNameOf(file)!].load();
}
