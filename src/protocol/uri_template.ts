import { UriTemplate } from "@modelcontextprotocol/server";

/**
 * A template's variables in a URI, decoded, or undefined if it does not fit. Throws a URIError for a broken escape.
 * The SDK's matcher alone would refuse a comma in a value, and want every name of `{?a,b}`, in that order.
 */
export function variablesIn(uri: string, template: string): Record<string, string> | undefined {
  const [, pathTemplate = template, queryNames] = /^(.*)\{\?([^}]+)\}$/.exec(template) ?? [];
  const queryAt = queryNames && uri.includes("?") ? uri.indexOf("?") : uri.length;
  const path = uri.slice(0, queryAt);
  const matcher = new UriTemplate(pathTemplate);
  const found = matcher.match(path) ?? matcher.match(path.replaceAll(",", "%2C"));
  const query = [...new URLSearchParams(uri.slice(queryAt).replaceAll("+", "%2B"))];
  // A name that the template lacks, or one given twice, would be dropped in silence.
  const unused = new Set(queryNames?.split(","));
  if (!found || !query.every(([name]) => unused.delete(name))) return undefined;
  const decoded = Object.entries(found).map(([name, value]) => [name, decodeURIComponent(String(value))]);
  return Object.fromEntries([...decoded, ...query]);
}
