import assert from "node:assert/strict";
import { pages, sharingServer } from "./support.ts";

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

test("the longest search in unspaced text is answered", async (server) => {
  const text = String.fromCodePoint(...Array.from({ length: 2000 }, (_, at) => 0x4e00 + at));
  await check(server, [[text, text, `${text.slice(0, 1000)}，${text.slice(1000)}`]]);
});
