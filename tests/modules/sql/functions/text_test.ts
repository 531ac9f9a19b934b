import assert from "node:assert/strict";
import { start } from "../../../support/holdall.ts";

const VALUES = {
  "regexp_replace('a1b22', '(\\d+)', '<$1>')": "a<1>b<22>",
  "regexp_replace('Ab', '(?i)(a)', '\\1\\0')": "AAb",
  "regexp_replace(12.0, '\\.', ',')": "12,0",
  "regexp_replace('a', 'a', NULL)": null,
  "regexp_extract('x12y3', '\\d+') || regexp_extract('x45', '\\d+')": "1245",
  "regexp_extract('ab', '(a)(c)?', 2)": null,
  "regexp_extract('ab', '(?<last>b)', 'last')": "b",
  "regexp_extract('ab', 'z')": null,
  "split_part('a, b, c', ', ', -1) || split_part('a', ',', 2) || split_part('xy', '', 1)": "cxy",
  "levenshtein('kitten', 'sitting')": 3,
  "levenshtein('a😀', 'a')": 1,
  "typeof(levenshtein('', 'a'))": "integer",
  "unaccent('Łódź Straße Việt Ἀθῆναι й が 한 कि')": "Lodz Strasse Viet Αθηναι й が 한 कि",
  "unaccent(NULL)": null,
  "(SELECT corr(key, value) FROM json_each('[9, null, 5, 3]'))": -1,
  "(SELECT corr(key, value) FROM json_each('[2, 2]'))": null,
  "(SELECT group_concat(c) FROM (SELECT corr(key, value) OVER (ROWS 1 PRECEDING) c FROM json_each('[1,null,5,3,8]')))":
    "-1.0,1.0",
  "(SELECT percentile(value, 1) + percentile(value, 0) FROM json_each('[0, 100]'))": 1,
};
const REFUSALS = {
  "regexp_extract('ab', '(a)', 2)": /no group 2/,
  "regexp_replace('a', '(', '')": /regular expression/,
  "split_part('a', ',', 0)": /from 1/,
  "percentile(1, 0.5)": /percentile_cont/,
};

Deno.test("the added functions", async () => {
  await using server = await start();
  const ask = (expression) => ({ dbPath: ":memory:", sql: `SELECT ${expression}` });
  for (const [expression, value] of Object.entries(VALUES)) {
    assert.deepEqual((await server.value("sqlite_query", ask(expression))).rows, [[value]], expression);
  }
  for (const [expression, words] of Object.entries(REFUSALS)) {
    const { code, message, hint } = await server.failure("sqlite_query", ask(expression));
    assert.equal(code, "invalid_input");
    assert.match(`${message} ${hint}`, words);
  }
});
