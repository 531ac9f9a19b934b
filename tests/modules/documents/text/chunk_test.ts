import assert from "node:assert/strict";
import { chunk as chunkPage } from "../../../../src/modules/documents/text/service.ts";
import { start } from "../../../support/holdall.ts";

Deno.test("text_chunk", async (t) => {
  await using server = await start({
    options: ["--modules", "text"],
    files: {
      "bom.md": "\ufeff# Tea\r\n\r\nWarm the pot.",
      "gbk.txt": Uint8Array.of(0xb2, 0xe8),
      "wide.txt": Uint8Array.of(0x54, 0, 0x65, 0, 0x61, 0),
    },
  });
  const chunk = (args) => server.value("text_chunk", { overlap: 0, ...args });
  const cutsInto = async (chunks, gap, args) =>
    assert.deepEqual((await chunk({ text: chunks.join(gap), ...args })).chunks, chunks);

  await t.step("cuts at sentence ends in other scripts, after their closing quotes", async () => {
    await cutsInto(["他说：“走吧！”", "我们就出发了，没有回头。"], "", { chunkSize: 16 });
    await cutsInto(["वह घर गया।", "फिर वह सो गया।"], " ", { chunkSize: 18 });
    await cutsInto(["هل أنت بخير؟", "نعم أنا بخير."], " ", { chunkSize: 20 });
  });

  await t.step("takes no title, decimal point or wrapped line for a sentence end", async () => {
    await cutsInto(["We all met there.", "Dr. Lee paid 3.50\nfor the tea."], " ", { chunkSize: 36 });
  });

  await t.step("keeps whole a paragraph that fits", async () => {
    await cutsInto(["Short one.", "This one is longer. It has two parts."], "\n\n", { chunkSize: 40 });
  });

  await t.step("cuts a table that does not fit between its rows", async () => {
    const rows = ["| a | b |\n| - | - |", "| One. Two | Six. Ten |", "| Red. Tan | Ash. Elm |"];
    await cutsInto(rows, "\n", { chunkSize: 40, markdown: true });
  });

  await t.step("reads underlined headings, and none in front matter, code or comments", async () => {
    const text =
      "---\ntitle: x\n---\n\nTea\n===\n\n## C# ##\n\n````\n```\n# no\n````\n\nMilk\n----\nPour.\n\n#tag\n<!--\n# no\n-->";
    const { spans } = await chunk({ text, markdown: true });
    assert.deepEqual(spans.map(({ headings }) => headings), [[], ["Tea", "C#"], ["Tea", "Milk"]]);
  });

  await t.step("overlaps in text that has no spaces", async () => {
    const { spans } = await chunk({ text: "山".repeat(25), chunkSize: 10, overlap: 3 });
    assert.deepEqual(spans.map(({ start }) => start), [0, 7, 14, 21]);
  });

  await t.step("reads a file in UTF-8 or the encoding named, and guesses at none", async () => {
    assert.deepEqual((await chunk({ path: "bom.md", markdown: true })).spans, [{
      start: 0,
      end: 22,
      headings: ["Tea"],
    }]);
    assert.deepEqual((await chunk({ path: "gbk.txt", encoding: "gbk" })).chunks, ["茶"]);
    for (const path of ["gbk.txt", "wide.txt"]) {
      assert.match((await server.failure("text_chunk", { path })).hint, /encoding/);
    }
    assert.match((await server.failure("text_chunk", { path: "." })).message, /not a file/);
  });
});

// Called directly, since a client takes many seconds to read so long a reply.
Deno.test("a page ends early, and says so, before its reply outgrows a client's 10 MB", async () => {
  const text = '山"'.repeat(250_010);
  const page = await chunkPage({}, text, { chunkSize: 500_000, overlap: 499_998, limit: 200, offset: 0 });
  assert.deepEqual([page.chunkCount, page.chunks.length, page.nextOffset], [11, 3, 3]);
  assert.ok(new Blob([JSON.stringify([page, JSON.stringify(page)])]).size < 10 << 20);
});

Deno.test("chunking a file arms the guard on URLs, and chunking given text does not", async () => {
  const asked = [];
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    asked.push(new URL(url).pathname);
    return new Response("A page.");
  });
  // A range lets the site be reached without making it trusted.
  const options = ["--modules", "text,web", "--allow-private", "127.0.0.1/32"];
  await using server = await start({ options, files: { "tea.txt": "Warm the pot." } });
  const page = (path) => ({ url: `http://127.0.0.1:${site.addr.port}${path}` });

  await server.value("text_chunk", { text: "Warm the pot." });
  await server.value("text_chunk", { text: "Warm the pot.", path: "" });
  await server.value("webpage_extract", page("/before"));
  await server.value("text_chunk", { path: "tea.txt" });
  assert.match((await server.failure("webpage_extract", page("/after"))).hint, /--trust-host/);
  assert.deepEqual(asked, ["/before"]);
});
