// The text of one paragraph: white space as a browser shows it, with Markdown's marks if they are wanted.

export interface Link {
  href: string;
  /** A link around several paragraphs is written only on the first. */
  written?: boolean;
}

export interface Style {
  link?: Link;
  code?: boolean;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
}

export interface Span {
  text: string;
  style: Style;
  /** Set where `text` is already Markdown. */
  verbatim?: boolean;
}

/** From the outermost mark to the innermost. */
const NESTING = ["link", "struck", "bold", "italic", "code"] as const;
const EMPHASIS = { struck: "~~", bold: "**", italic: "*" };
/** What would turn a line of prose into a heading, a quotation, a code block or the mark of a page. */
const FALSE_START = /^(#{1,6}(?= )|>|~~~|<!--)/gm;

/** Line breaks in `spans` are meant: those of the source are spaces by now. */
export function joinSpans(spans: Span[], markdown: boolean): string {
  // Without its marks, an old price would read as a current one.
  const bare = ({ text, style: { struck } }: Span) => ({ text, style: { struck }, verbatim: true });
  const text = marked(markdown ? spans : spans.map(bare), 0);
  const tidy = text.replace(/ {2,}/g, " ").replace(/ ?\n ?/g, "\n").replace(/\n{3,}/g, "\n\n").trim();
  return markdown ? tidy.replace(FALSE_START, "\\$&") : tidy;
}

function marked(spans: Span[], level: number): string {
  const mark = NESTING[level];
  if (!mark) return spans.map(escaped).join("");
  let text = "";
  for (let start = 0, end = 0; start < spans.length; start = end) {
    const { style } = spans[start];
    while (end < spans.length && spans[end].style[mark] === style[mark]) end++;
    const inner = marked(spans.slice(start, end), level + 1);
    // Around "char *name" the marks could not be told from the text.
    const clashes = (mark === "bold" || mark === "italic") && spans.slice(start, end).some(hasAsterisk);
    const core = style[mark] && !clashes && inner.trim();
    // Marks must touch their words, so the spaces around them stay outside.
    text += core ? inner.replace(core, () => wrap(core, mark, style)) : inner;
  }
  return text;
}

function hasAsterisk({ text, style }: Span): boolean {
  return !style.code && text.includes("*");
}

function escaped({ text, style, verbatim }: Span): string {
  if (verbatim || style.code) return text;
  const unbalanced = style.link && text.split("[").length !== text.split("]").length;
  return (unbalanced ? text.replace(/[[\]]/g, "\\$&") : text.replaceAll("](", "]\\(")).replaceAll("```", "\\`\\`\\`");
}

function wrap(text: string, mark: typeof NESTING[number], { link }: Style): string {
  if (mark === "code") return codeSpan(text);
  if (mark !== "link") return EMPHASIS[mark] + text + EMPHASIS[mark];
  if (link!.written) return text;
  link!.written = true;
  return text === link!.href ? `<${text}>` : `[${text.replace(/\s+/g, " ")}](${destination(link!.href)})`;
}

/** Raised text, marked so that 10⁶ does not read as 106. The end of "1st" or a trademark sign needs no mark. */
export function raised(text: string): string {
  if (/^([-−–+]?[\d.]+|[a-z])$/.test(text)) return `^${text}`;
  return /\d|^[a-z][-−–+/,]/.test(text) && !/^[[(]/.test(text) ? `^(${text})` : text;
}

/** Lowered digits need marks only beside other digits: H2O reads well, but 101₂ must not read as 1012. */
export function lowered(text: string, before = "", after = ""): string {
  const joinsNext = /\d$/.test(text) && /^\d/.test(after), joinsLast = /^\d/.test(text) && /\d$/.test(before);
  return joinsNext ? `_${text} ` : joinsLast ? `_${text}` : text;
}

export function fenced(code: string, language = ""): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function codeSpan(code: string): string {
  const ticks = fenceFor(code, 1), pad = ticks.length > 1 ? " " : "";
  return ticks + pad + code + pad + ticks;
}

/** The address stays as it is, so that the leak guard knows it when it comes back. */
export function destination(href: string): string {
  return href.split("(").length === href.split(")").length ? href : `<${href}>`;
}

/** A run of backticks longer than any in `code`. */
function fenceFor(code: string, least: number): string {
  return "`".repeat(code.matchAll(/`+/g).reduce((most, [run]) => Math.max(most, run.length + 1), least));
}
