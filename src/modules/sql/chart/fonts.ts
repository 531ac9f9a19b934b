// The embedded Noto Sans fonts, under the SIL Open Font Licence. The large ones load only for text that needs them.
import REGULAR from "@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf" with { type: "bytes" };
import SEMIBOLD from "@expo-google-fonts/noto-sans/600SemiBold/NotoSans_600SemiBold.ttf" with { type: "bytes" };
// @ts-types="@types/opentype.js"
import { type Font, parse } from "opentype.js/dist/opentype.mjs";
import { lazy } from "../../../core/module.ts";

export const FONT_FAMILY = "Noto Sans, Noto Sans SC, Noto Sans KR, sans-serif";
/** Leaves room for the semibold weight, and for the fonts of whoever views an SVG. */
const SLACK = 1.04;

interface Face {
  bytes: Uint8Array;
  font: Font;
}

/** With `lowMemory`, a glyph is read only when it is measured. */
const open = (bytes: Uint8Array): Face => ({ bytes, font: parse(bytes.buffer, { lowMemory: true }) });
const has = ({ font }: Face, character: string) => font.charToGlyphIndex(character) > 0;
const LATIN = open(REGULAR);
const chinese = lazy(async () => open((await import("./fonts/chinese.ts")).default));
const korean = lazy(async () => open((await import("./fonts/korean.ts")).default));
const loaded = new Set([LATIN]);

/** Loads the fonts for `text`, and gives their files and the characters that none has. */
export async function fontsFor(text: string): Promise<{ files: Uint8Array[]; missing: string[] }> {
  const files: Uint8Array[] = [REGULAR, SEMIBOLD];
  let missing = [...new Set(text)].filter((character) =>
    !has(LATIN, character) && !/[\s\p{Cc}\p{DI}]/u.test(character)
  );
  // The Chinese font also has Japanese.
  for (const load of /\p{sc=Hangul}/u.test(text) ? [korean, chinese] : [chinese]) {
    if (!missing.length) break;
    const face = await load();
    loaded.add(face);
    files.push(face.bytes);
    missing = missing.filter((character) => !has(face, character));
  }
  return { files, missing };
}

/** The Chinese and Korean fonts have one weight, which a whole title must then share. */
export function hasSemibold(text: string): boolean {
  return [...text].every((character) => has(LATIN, character));
}

const widths = new Map<string, number>();

/** In pixels. The text's fonts must have been loaded. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const character of text) {
    if (!widths.has(character)) {
      const font = loaded.values().find((face) => has(face, character))?.font;
      widths.set(
        character,
        font ? font.charToGlyph(character).advanceWidth! / font.unitsPerEm : 1,
      );
    }
    ems += widths.get(character)!;
  }
  return ems * size * SLACK;
}
