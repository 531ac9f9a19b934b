/**
 * Sites that are read without asking. Each is run by one known body and shows its visitor logs to no outsider. That
 * rules out any host where others publish and see their traffic or download counts, such as a code forge, a package
 * registry or a documentation host. Wikipedia is out too: it publishes the views of each title.
 */
export const REFERENCE_SITES = new Set([
  "developer.mozilla.org",
  "html.spec.whatwg.org",
  "tc39.es",
  "www.rfc-editor.org",
  "docs.python.org",
  "nodejs.org",
  "docs.deno.com",
  "www.typescriptlang.org",
  "doc.rust-lang.org",
  "docs.oracle.com",
  "sqlite.org",
  "www.sqlite.org",
  "www.postgresql.org",
  "git-scm.com",
  "man7.org",
  "modelcontextprotocol.io",
]);
