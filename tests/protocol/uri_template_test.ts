import assert from "node:assert/strict";
import { variablesIn } from "../../src/protocol/uri_template.ts";

Deno.test("a template's values may hold commas, and its query's names come in any order or not at all", () => {
  const cases = [
    ["t://{who}", "t://Smith,%20Ann", { who: "Smith, Ann" }],
    ["t://{lat},{lon}", "t://1,2", { lat: "1", lon: "2" }],
    ["t://{who}", "t://a/b", undefined],
    ["t://{+path}", "t://a/b?c", { path: "a/b?c" }],
    ["t://{a}{?x,y}", "t://a", { a: "a" }],
    ["t://{a}{?x,y}", "t://a?y=1+1%2525&x=", { a: "a", x: "", y: "1+1%25" }],
    ["t://all{?x}", "t://all?x=1", { x: "1" }],
    ["t://all{?x}", "t://all?z=1", undefined],
    ["t://all{?x}", "t://all?x=1&x=2", undefined],
  ];
  for (const [template, uri, variables] of cases) assert.deepEqual(variablesIn(uri, template), variables, uri);
});
