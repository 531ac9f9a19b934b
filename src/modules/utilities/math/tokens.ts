import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";

export interface Token {
  text: string;
  kind: "number" | "name" | "sign" | "end";
  /** Counted from 1. */
  position: number;
}

const SIGNS = new Map(Object.entries({ "**": "^", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "π": "pi" }));
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const TOKEN = new RegExp(
  [
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)`,
    String.raw`(?<name>π|[a-z_]\w*)`,
    `(?<raised>⁻?[${SUPERSCRIPTS}]+)`,
    String.raw`\*\*|\S`,
  ].join("|"),
  "giu",
);

/** What reads as valid here but was probably meant otherwise. */
const PITFALLS: [RegExp, string, string][] = [
  [/!\s*!/, '"!!" may be a double factorial, which is not supported', "For a factorial of a factorial, write (n!)!"],
  [
    new RegExp(`[${SUPERSCRIPTS}]\\s*(?:[!^]|\\*\\*)`),
    "A raised power needs brackets before ! or ^",
    "Write (3²)! or (2³)^2",
  ],
  [/\S%\s*[-+]|%\s*(?:[+*/)]|- |$)/, '"%" is the remainder, not percent', "Write 15% as 15/100, or a % (-b)"],
  [/\d,0\d/, "A comma cannot group digits", "Write 1000 for 1,000, and a point for decimals"],
  // In max(1,500, 2,300) only the commas before a space part the values.
  [/^(?=.*,\s).*\b\d{1,3},\d{3}\b/s, "A comma cannot group digits", "Write 1500 for 1,500, or 1, 500 for two values"],
];

export function tokenize(expression: string): Token[] {
  // Not NFKC as a whole, which would turn 3² into 32 and 1½ into 11/2.
  const text = expression.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/[−–]/g, "-");
  for (const [pattern, message, hint] of PITFALLS) if (pattern.test(text)) throw invalid(message, hint);

  const tokens = [...text.matchAll(TOKEN)].flatMap(({ 0: typed, groups, index }): Token[] => {
    const token = (kind: Token["kind"], text: string): Token => ({ kind, text, position: index + 1 });
    if (groups!.raised) {
      const digits = [...typed.replace("⁻", "")].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("");
      return [token("sign", "^"), ...typed[0] === "⁻" ? [token("sign", "-")] : [], token("number", digits)];
    }
    const kind = groups!.number ? "number" : groups!.name ? "name" : "sign";
    return [token(kind, SIGNS.get(typed) ?? typed.toLowerCase())];
  });
  return [...tokens, { kind: "end", text: "", position: text.length + 1 }];
}

export function describe({ kind, text, position }: Token): string {
  return kind === "end" ? "the end of the expression" : `${quote(text, 40)} at position ${position}`;
}
