import assert from "node:assert/strict";
import { node, openGraph, pages, sharingServer } from "./support.ts";

const test = sharingServer();

/** Saves the texts, and gives a search that answers with them. Their keys have no words. */
async function saving(server, texts) {
  for (const [at, value] of texts.entries()) await server.value("recall_save", { key: "!".repeat(at + 1), value });
  return async (query, maxResults = 20) =>
    (await pages(server, "beacon_search", { query, maxResults })).flatMap(({ results }) => results)
      .map(({ key }) => texts[key.length - 1]);
}

/** Each row is a search, and then all that it finds, in order. */
async function check(server, rows, others = []) {
  const search = await saving(server, [...new Set(rows.flatMap(([_, ...texts]) => texts)), ...others]);
  for (const [query, ...texts] of rows) {
    assert.deepEqual(await search(query), texts, query);
    assert.deepEqual(await search(query, 1), texts, query);
  }
}

test("a word finds the adjacent parts of an identifier", (server) =>
  check(server, [
    ["websocket", "openWebSocket"],
    ["oauth", "refreshOAuthToken"],
    ["github", "createGitHubClient"],
    ["mysql", "connectMySQL"],
    ["ipv6", "parseIPv6Address"],
    ["graphql", "runGraphQLQuery"],
    ["i18n", "getI18nKey"],
    ["filename", "read_file_name"],
    ["opensocket"],
    ["ipv4"],
    ["notable"],
  ], ["there is no table"]));

test("an identifier finds its parts apart, and single parts only if nothing has it whole", (server) =>
  check(server, [
    ["parseHeader", "parseInvoiceHeader", "parseDate"],
    ["invoice_total", "parseInvoiceHeader"],
    ["user_id", "the userId is kept in a cookie for a month", "user_profile_id"],
    ["JavaScript"],
    ["sha512"],
  ], ["user", "Java", "sha256 of 512 bytes", `id ${"and ".repeat(20)} user`]));

test("a nearly whole match ranks below a whole one, however long that is", async (server) => {
  const long = `${"今天天气很好。".repeat(60)}数据库备份`;
  await check(server, [
    ["数据库备份", "数据库备份", long, "数据库已经备份完了"],
    ["登录失败", "登录失败", "用户登录时密码校验失败"],
    ["websocket", "WebSocketServer", "the websocket dropped again in the middle of the night"],
    ["OPS-417", "OPS-417"],
  ], ["数据分析和备份", "登录成功", "OPS-418"]);
  const scores = (await server.value("beacon_search", { query: "数据库备份" })).results.map(({ score }) => score);
  assert.ok(scores[0] === 1 && scores[1] > scores[2] && scores[2] > 0, String(scores));
});

test("a word finds itself with another particle, article or spelling", (server) =>
  check(server, [
    ["서버를", "서버를 껐다", "서버가 다운됐다"],
    ["학교에서는", "학교 앞"],
    ["Redis를", "Redis를 쓴다", "Redis가 느리다"],
    ["회의"],
    ["نسخة", "نسخة جديدة", "النسخة جاهزة"],
    ["النسخة", "النسخة جاهزة", "نسخة جديدة"],
    ["גיבוי", "הגיבוי מוכן"],
    ["השרת", "שרת חדש"],
    ["\u0643ل\u064aد", "\u06a9ل\u06ccد"],
    ["میخواهم", "می\u200cخواهم"],
    ["نمی\u200cدانم", "نمیدانم"],
    ["کتاب", "کتاب\u200cها"],
    ["جميل", "جمـــيل"],
  ], ["회사", "버스를 탔다"]));

test("a snippet shows a word that was found inside an identifier or behind an article", async (server) => {
  for (const [query, word] of [["mysql", "connectMySQL"], ["نسخة", "النسخة"]]) {
    await server.value("recall_save", { key: "k", value: `${"Nothing happened. ".repeat(40)}${word}` });
    assert.ok((await server.value("beacon_search", { query })).results[0].snippet.includes(word), query);
  }
});

test("a question is sought by its telling words, in any of their forms", (server) =>
  check(server, [
    ["What did we buy?", "Ann bought a ladder"],
    ["who is writing", "Bo wrote it"],
    ["Ann's", "Ann bought a ladder"],
    ["a child", "two children"],
    ["deployments", "we deploy on Tuesdays"],
    ["what was decided", "a decision on rounding"],
    ["the US budget", "budget of the US", "a budget for the rest"],
    ["to be", "to be or not"],
  ], ["what did we do there"]));

test("a word that nothing has is sought one slip away, and the reply says so", async (server) => {
  await check(server, [
    ...["pasword", "passwrod", "passwoord", "passward", "bassword"].map((typed) => [typed, "the password rotates"]),
    ["резервня", "резервная копия"],
    ["batch", "one batch"],
    ["catch"],
    ["paswrd"],
  ], ["one botch"]);
  assert.match((await server.value("beacon_search", { query: "pasword" })).notes[0], /Near spellings of "pasword"/);
  assert.equal((await server.value("beacon_search", { query: "password" })).notes, undefined);
});

test("saves in a row lend each other words, but bring in nothing that does not match", async (server) => {
  const apart = ["one", "two", "three", "four"];
  const search = await saving(server, [
    "Kyoto trip",
    "hotel booked",
    ...apart,
    "hotel closed",
    ...apart,
    "Kyoto hotel",
  ]);
  const found = await search("Kyoto hotel");
  assert.deepEqual([found.length, found[0], found.at(-1)], [4, "Kyoto hotel", "hotel closed"]);
});

test("a scan changes nothing of what is found of saved things, and its code follows them", async (server, place) => {
  await saving(server, ["each invoice line is rounded", "totals are audited", "the invoice totals go out on Friday"]);
  const search = async () => (await server.value("beacon_search", { query: "decided about invoice totals" })).results;
  const before = await search();
  using graph = openGraph(place);
  graph.scan("a.ts", { nodes: Array.from({ length: 50 }, (_, at) => node(`invoiceTotal${at}`)) });
  const after = await search();
  assert.deepEqual([before.length, after.slice(0, 3), after.length, after[3].type], [3, before, 20, "node"]);
});

test("among very many matches, a rare word, a key and all the words together still win", async (server, place) => {
  using graph = openGraph(place);
  graph.store.write(() => {
    graph.recall.set("", "oats", "oats");
    graph.recall.set("", "rare", "quinoa");
    graph.recall.set("", "both", "oats rye");
    for (let at = 0; at < 17_000; at++) graph.recall.set("", String(at), at % 2 ? "oats" : "rye");
  });
  for (const [query, key] of [["oats", "oats"], ["rye quinoa oats", "rare"], ["oats rye", "both"]]) {
    assert.equal((await server.value("beacon_search", { query })).results[0].key, key, query);
  }
  assert.match((await server.value("beacon_search", { query: "rye" })).notes[0], /Add a rarer word/);
});

test("the longest search in unspaced text is answered", async (server) => {
  const text = String.fromCodePoint(...Array.from({ length: 2000 }, (_, at) => 0x4e00 + at));
  await check(server, [[text, text, `${text.slice(0, 1000)}，${text.slice(1000)}`]]);
});

test("a question's weak matches past the tenth wait for the next page, unless a number is asked for", async (server) => {
  const weak = Array.from({ length: 15 }, (_, at) => `The kite number ${at}`);
  await saving(server, ["The kite has a crimson tail", ...weak]);
  const first = await server.value("beacon_search", { query: "crimson kite" });
  assert.deepEqual([first.count, first.truncated, first.nextOffset], [10, true, 10]);
  const rest = await server.value("beacon_search", { query: "crimson kite", offset: 10 });
  assert.equal(new Set([...first.results, ...rest.results].map(({ key }) => key)).size, 16);
  assert.equal((await server.value("beacon_search", { query: "crimson kite", maxResults: 20 })).count, 16);
  assert.equal((await server.value("beacon_search", { query: "kite" })).count, 16);
});
