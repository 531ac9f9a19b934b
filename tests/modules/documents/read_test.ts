import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pdf, text } from "../../../scripts/lib/pdf_files.ts";
import { open } from "../../../src/modules/documents/local/service.ts";
import { start } from "../../support/holdall.ts";

const repeat = (count, write) => Array.from({ length: count }, (_, n) => write(n + 1)).join("");
const RULES = `# Rules\n\n${repeat(30, (n) => `## Part ${n}\n\nMembers must sweep path ${n} on day ${n}.\n\n`)}## Keys

A member who lost a key pays eleven pounds. See clause 2.4, and [the list](https://a.test/trampoline).

## Hens\n\nClause 4.2 allows six hens. Call getWaterLevel first. 母鸡最多六只。 Crème is sold.

## Rents\n\n| Plot | Rent |\n| --- | --- |\n${repeat(80, (n) => `| bed${n} | ${n * 3} |\n`)}`;

const RSS = `<?xml version="1.0" encoding="windows-1252"?><!-- feed --><rss><channel><title>Caf\xe9</title><item>
  <title><![CDATA[A < B]]></title><guid>https://a.test/1</guid><dc:creator>Ann</dc:creator><description>Short</description>
  <content:encoded><![CDATA[<p>Long <b>text</b><table><tr><td>open]]></content:encoded>
  <enclosure url="https://a.test/1.mp3?a=1&amp;b=2"/></item><item><description>Untitled&nbsp;one</description></item></channel></rss>`;
const ATOM = `<feed xmlns="http://www.w3.org/2005/Atom"><title type="html">&lt;b&gt;Tide&lt;/b&gt;</title>
  <entry><title>a&lt;b</title><published>2026-01-02</published><summary>1 &lt; 2 &lt;p&gt;</summary></entry>
  <entry><title>Two</title><content type="xhtml"><div><ul><li>x<br/>y</li></ul></div></content></entry></feed>`;

Deno.test("document_read", async (t) => {
  await using server = await start({
    options: ["--modules", "document,text"],
    files: {
      "rules.md": RULES,
      "three.pdf": pdf(["One", "Two", "Three"].map((word) => text(50, 50, `${word} hens`))),
      "long.md": repeat(400, (n) => `## 第${n}章 ${"山".repeat(40)}\n\n${'水"\\'.repeat(50)}😀\n\n`),
      "old.txt": Buffer.from("caf\xe9", "latin1"),
      "news.rss": Buffer.from(RSS, "latin1"),
      "tide.xml": ATOM,
      "broken.xml": "<rss><channel><title>Cut",
    },
  });
  const read = (path, more) => server.value("document_read", { path, ...more });
  const find = (words, more) => read("rules.md", { find: words, ...more });

  await t.step("find knows forms of words, parts of names, accents, Chinese and the order of numbers", async () => {
    const wanted = {
      "what do I pay for losing keys?": "Keys",
      "water level": "Hens",
      "CREME": "Hens",
      "母鸡": "Hens",
      "clause 4.2": "Hens",
      "clause 2.4": "Keys",
      "path 17": "Part 17",
    };
    for (const [words, heading] of Object.entries(wanted)) {
      const [best] = (await find(words)).matches;
      assert.deepEqual([best.heading, RULES.startsWith(best.text, best.offset)], [heading, true], words);
    }
    assert.equal((await find("trampoline")).total, 0);
    assert.equal((await server.failure("document_read", { path: "rules.md", find: "?!" })).code, "invalid_input");
  });
  await t.step("a match far down a table comes with the table's header", async () => {
    const [{ header, text }] = (await find("bed77")).matches;
    assert.deepEqual([header, text.includes("| bed77 | 231 |")], ["| Plot | Rent |", true]);
  });
  await t.step("matches are paged, and each comes once", async () => {
    const offsets = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await find("sweep", { offset });
      offsets.push(...page.matches.map((match) => match.offset));
      offset = page.nextOffset;
    }
    assert.deepEqual([offsets.length, new Set(offsets).size], [30, 30]);
  });
  await t.step("pages bound the text, its paging and find", async () => {
    const first = await read("three.pdf", { pages: 2, maxChars: 20 });
    const rest = await read("three.pdf", { pages: "2", offset: first.nextOffset });
    assert.deepEqual([first.text + rest.text, rest.truncated], ["<!-- page 2 -->\nTwo hens", false]);
    assert.deepEqual((await read("three.pdf", { pages: "2-9", find: "hens" })).matches.map(({ page }) => page), [2, 3]);
    for (
      const [path, pages] of [["three.pdf", "4"], ["three.pdf", "0"], ["three.pdf", "3-2"], ["three.pdf", "1,3"], [
        "rules.md",
        "1",
      ]]
    ) {
      assert.equal((await server.failure("document_read", { path, pages })).code, "invalid_input");
    }
  });
  await t.step("replies stay within 16,000 bytes, and add up to the whole", async () => {
    let whole = "";
    for (let offset = 0; offset !== undefined;) {
      const page = await read("long.md", { offset }), bytes = Buffer.byteLength(JSON.stringify(page));
      assert.ok(bytes <= 16_000 && (bytes > 15_000 || !page.truncated), `${bytes} bytes`);
      whole += page.text;
      offset = page.nextOffset;
    }
    assert.equal(whole, Deno.readTextFileSync(`${server.root}/long.md`));
    assert.equal((await read("long.md", { maxChars: 1e6 })).text, whole);
    const chunked = await server.value("text_chunk", { path: "long.md" });
    assert.ok(Buffer.byteLength(JSON.stringify(chunked)) <= 16_000);
    assert.deepEqual([chunked.spans.length, chunked.nextOffset], [chunked.chunks.length, chunked.chunks.length]);
  });
  await t.step("a change shows at once, though size and time are as they were, and so does a deletion", async () => {
    const path = `${server.root}/note.txt`;
    for (const word of ["one", "two"]) {
      Deno.writeTextFileSync(path, word);
      Deno.utimeSync(path, 1000, 1000);
      assert.equal((await read("note.txt")).text, word);
    }
    Deno.removeSync(path);
    assert.equal((await server.failure("document_read", { path })).code, "not_found");
  });
  await t.step("a file that the host knows is not parsed again", async () => {
    const ctx = { paths: { read: (path) => `${server.root}/${path}` } }, { hash } = await open(ctx, "rules.md", {});
    assert.equal(await open(ctx, "rules.md", {}, hash), undefined);
    assert.equal((await open(ctx, "rules.md", {}, "another")).document.text, RULES);
  });
  await t.step("text that is not UTF-8 needs its encoding", async () => {
    assert.match((await server.failure("document_read", { path: "old.txt" })).hint, /encoding/);
    assert.equal((await read("old.txt", { encoding: "windows-1252" })).text, "café");
  });
  await t.step("feeds", async () => {
    assert.equal(
      (await read("news.rss")).text,
      "# Café\n\n## A < B\n\nAnn\nhttps://a.test/1\nhttps://a.test/1.mp3?a=1&b=2\n\nLong **text**\n\nopen\n\n## (untitled)\n\nUntitled one",
    );
    assert.equal((await read("tide.xml")).text, "# Tide\n\n## a<b\n\n2026-01-02\n\n1 < 2 <p>\n\n## Two\n\n- x\n  y");
    assert.equal((await read("broken.xml")).text, "<rss><channel><title>Cut");
  });
});

Deno.test("a feed gives every author, a video's description, and addresses from its base", async () => {
  await using server = await start({ options: ["--modules", "document"] });
  Deno.writeTextFileSync(
    `${server.root}/a.xml`,
    `<feed xml:base="http://a.test/plot/"><title>Plot</title><entry><title>Dig</title><link href="dig"/>
    <author><name>Ann</name></author><author><name>Bo</name></author>
    <media:group><media:description>0:00 Spade\n1:30 Fork</media:description></media:group></entry></feed>`,
  );
  const { text } = await server.value("document_read", { path: "a.xml" });
  assert.equal(text, "# Plot\n\n## Dig\n\nAnn, Bo\nhttp://a.test/plot/dig\n\n0:00 Spade\n1:30 Fork");
});
