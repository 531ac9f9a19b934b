import assert from "node:assert/strict";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { chunkSpans } from "../../../../src/modules/documents/text/chunker.ts";
import { CHARS } from "../../../../src/modules/documents/text/measure.ts";
import { TOKENS } from "../../../../src/modules/documents/text/tokens.ts";
import { fuzzing } from "../../../support/fuzz.ts";

const how = fuzzing(120);
const UNITS = [
  { name: "characters", measure: CHARS, sizeOf: (text) => text.length },
  { name: "tokens", measure: TOKENS, sizeOf: (text) => countTokens(text, { disallowedSpecial: new Set() }) },
];

const anyText = fc.string({
  size: "max",
  maxLength: 80,
  unit: fc.oneof(
    fc.constantFrom(" ", "  ", "\n", "\r\n", "\r", "\n\n", "\t", "\u3000", "\ufeff", "\u2029"),
    fc.constantFrom("word", "The end. ", "Dr. A", "3.14", "天刚亮", "。", "！”", "，", "น้ำ", "क्षि।", "<|endoftext|>"),
    fc.constantFrom("\u0301", "\u200d", "\u0600", "\ufe0f", "🇳", "👩‍👩‍👧", "©", "🏽", "ᄀ", "ᅡ", "\ud83d", "\u{110bd}"),
    fc.constantFrom("\n# A\n", "\n## B", "\n```\n", "\n|a|b|\n|-|-|\n", "\n===\n", "---\na: 1\n---"),
    fc.string({ unit: "binary", maxLength: 2 }),
  ),
});
const sizes = fc.integer({ min: 1, max: 60 }).chain((size) => fc.tuple(fc.constant(size), fc.nat(size - 1)));

for (const { name, measure, sizeOf } of UNITS) {
  Deno.test(`chunks by ${name} advance, lose only whitespace, keep to size and split no grapheme`, () => {
    fc.assert(
      fc.property(anyText, sizes, fc.boolean(), (text, [size, overlap], markdown) => {
        const graphemes = [...new Intl.Segmenter().segment(text)];
        const places = new Map([...graphemes.map(({ index }) => index), text.length].map((at, place) => [at, place]));
        let last = { start: -1, end: 0 };
        for (const span of chunkSpans(text, { size, overlap, measure, markdown })) {
          const { start, end } = span;
          assert.ok(start > last.start && end > last.end && end > start, "advances");
          assert.equal(text.slice(last.end, start).trim(), "");
          assert.ok(places.has(start) && places.has(end), "on grapheme boundaries");
          assert.ok(sizeOf(text.slice(start, end)) <= size || places.get(end) - places.get(start) === 1, "to size");
          assert.ok(sizeOf(text.slice(start, last.end)) <= overlap, "overlaps no more than asked");
          assert.notEqual(text.slice(start, end).trim(), "");
          last = span;
        }
        assert.equal(text.slice(last.end).trim(), "");
      }),
      how,
    );
  });

  Deno.test(`by ${name}, a block that fits stays whole, and each chunk has the headings above it`, () => {
    const prose = fc.lorem({ maxCount: 3, mode: "sentences" });
    const lines = fc.array(fc.constantFrom("# note", "", "run(). Then", "~~~", "a | b"), { maxLength: 6 });
    const part = fc.oneof(
      prose.map((text) => ({ text })),
      fc.tuple(fc.integer({ min: 1, max: 3 }), fc.lorem({ maxCount: 2 }))
        .map(([level, title]) => ({ text: `${"#".repeat(level)} ${title}`, level, title })),
      lines.map((code) => ({ text: ["```sh", ...code, "```"].join("\n"), block: true })),
      fc.nat(5).map((rows) => ({ text: `| a | b |\n| - | - |${"\n| One. Two | 3 |".repeat(rows)}`, block: true })),
    );
    fc.assert(
      fc.property(fc.array(part), sizes, (parts, [size, overlap]) => {
        const text = parts.map(({ text }) => text).join("\n\n");
        const spans = [...chunkSpans(text, { size, overlap, measure, markdown: true })];
        let [start, path] = [0, []];
        for (const { text: own, block, level, title } of parts) {
          const end = start + own.length;
          const touching = spans.filter((span) => span.start < end && span.end > start);
          if (level) path = [...path.filter((above) => above.level < level), { level, title }];
          else for (const { headings } of touching) assert.deepEqual(headings, path.map(({ title }) => title));
          if (block && sizeOf(own) <= size) assert.ok(touching.every((span) => span.start <= start && span.end >= end));
          start = end + 2;
        }
      }),
      how,
    );
  });
}

Deno.test("overlap keeps within its tokens where a token ends inside a character", () => {
  const text = "𲎰𲎰\ufe0fक्षि।\u20f1\n# A\n𐀀Ĥ𐀀𐀀क्षि।";
  const [first, second] = chunkSpans(text, { size: 34, overlap: 8, measure: TOKENS });
  assert.ok(countTokens(text.slice(second.start, first.end)) <= 8);
});
