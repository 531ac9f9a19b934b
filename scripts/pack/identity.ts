// What every package says about Holdall. server.json is the source, with OWNER in place of the repository's owner.
import { join } from "node:path";
import template from "../../server.json" with { type: "json" };

const PLACEHOLDER = "OWNER/holdall";

/** "owner/name", as GitHub Actions gives it. Elsewhere there is none, and packages name no repository. */
export function repository(): string | undefined {
  return Deno.env.get("GITHUB_REPOSITORY") || undefined;
}

export function serverEntry(repo = repository() ?? PLACEHOLDER): typeof template {
  return {
    ...template,
    name: template.name.replace("OWNER", repo.split("/")[0]),
    repository: { ...template.repository, url: template.repository.url.replace(PLACEHOLDER, repo) },
  };
}

export function repositoryField(): { repository?: { type: string; url: string } } {
  return repository() ? { repository: { type: "git", url: `${serverEntry().repository.url}.git` } } : {};
}

export function writeJson(folder: string, name: string, value: unknown): void {
  Deno.writeTextFileSync(join(folder, name), JSON.stringify(value, null, 2) + "\n");
}
