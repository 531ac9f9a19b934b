// Word stores a character from Insert Symbol as its place in a font.
import { decodeXML } from "entities/decode";
import { escapeText } from "entities/escape";

/** The places from 0x20 to 0x7e, and from 0xa1 on. */
const SYMBOL = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
const WINGDINGS: Record<number, string> = {
  0x4a: "☺",
  0x6f: "☐",
  0x78: "☒",
  0xa8: "☐",
  0xdf: "←",
  0xe0: "→",
  0xfb: "✗",
  0xfc: "✓",
  0xfd: "☒",
  0xfe: "☑",
};

/** One that is not known still keeps its neighbours apart. */
export function symbolOf(font: string, code: number): string {
  const place = code >> 8 === 0xf0 ? code & 0xff : code;
  if (place > 0xff) return String.fromCharCode(place);
  const symbol = SYMBOL[place - 0x20] ?? SYMBOL_HIGH[place - 0xa1];
  return (font === "Symbol" ? symbol : font === "Wingdings" ? WINGDINGS[place] : undefined) ?? "\ufffd";
}

/** Text, escaped for XML, as that font shows it. In Symbol the m of "5 mg" is a μ. */
export function inFont(font: string, text: string): string {
  if (font !== "Symbol" && font !== "Wingdings") return text;
  return escapeText(decodeXML(text).replace(/\S/g, (one) => symbolOf(font, one.charCodeAt(0))));
}
