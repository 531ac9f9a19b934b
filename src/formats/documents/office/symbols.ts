// Word stores a character from Insert Symbol as its place in a font.

/** The places from 0x20 to 0x7e, and from 0xa1 on. */
const SYMBOL = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
const WINGDINGS: Record<number, string> = {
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
