// The cases share one server and one site, since starting them is most of what a case costs.
import { readCases, runCase } from "../../support/cases.ts";

const cases = readCases("documents.json");

/** Each case gets a folder of its own on the site. */
const moved = (value, at) =>
  JSON.parse(JSON.stringify(value).replaceAll("$SITE/", `$SITE/${at}/`).replaceAll('src=\\"/', `src=\\"/${at}/`));

Deno.test("the cases of documents", () =>
  runCase({
    files: Object.assign({}, ...cases.map(({ files }) => files)),
    pages: Object.fromEntries(cases.flatMap(({ pages = {} }, at) =>
      Object.entries(moved(pages, at)).map(([path, page]) => [`/${at}${path}`, page])
    )),
    steps: cases.flatMap(({ steps }, at) =>
      moved(steps, at)
    ),
  }));
