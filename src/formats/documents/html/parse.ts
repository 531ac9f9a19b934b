// Parses HTML as a browser does, within a bound on time.
import {
  defaultTreeAdapter,
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes as Parsed,
  Parser,
  Token,
  TokenizerMode,
} from "parse5";
import { ToolError } from "../../../core/errors.ts";

/** The standard's algorithm searches the open elements at most tags, so its time grows with depth times size. */
const MAX_DEPTH = 2_000;
const CHUNK_CHARS = 1 << 19;
/** From here the parser must decide. A chunk may end within a tag. */
const MAY_END_CODE = /<(!|\/s|\/?$)|$/gi;

interface OpenTokens {
  currentAttr: { name: string; value: string };
  currentCharacterToken: { chars: string } | null;
  currentToken: { data?: string; tagName?: string } | null;
}

/** Most of a page is often scripts and styles, which nothing reads, and which parse5 would take a character at a time. */
class HtmlParser extends Parser<DefaultTreeAdapterMap> {
  override onStartTag(token: Token.TagToken): void {
    super.onStartTag(token);
    const { state, preprocessor } = this.tokenizer;
    const isCode = state === TokenizerMode.SCRIPT_DATA ||
      (state === TokenizerMode.RAWTEXT && token.tagName === "style");
    if (!isCode || token.selfClosing || Token.getTokenAttr(token, "type")?.includes("ld+json")) return;
    MAY_END_CODE.lastIndex = preprocessor.pos + 1;
    preprocessor.pos = MAY_END_CODE.exec(preprocessor.html)!.index - 1;
  }
}

/** In XHTML any tag may close itself, and CDATA is text. As HTML, <script/> would swallow the rest of the page. */
class XhtmlParser extends HtmlParser {
  override onStartTag(token: Token.TagToken): void {
    super.onStartTag(token);
    if (token.selfClosing && !token.ackSelfClosing) {
      this.tokenizer.state = TokenizerMode.DATA;
      this.onEndTag({ ...token, type: Token.TokenType.END_TAG });
    }
    this.tokenizer.inForeignNode = true;
  }

  override onEndTag(token: Token.TagToken): void {
    super.onEndTag(token);
    this.tokenizer.inForeignNode = true;
  }
}

export function parseBounded(source: string, isXhtml: boolean): Parsed.Document {
  let depth = 0, appends = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_DEPTH) throw tooDeep();
    },
    onItemPop(element) {
      depth--;
      // V8 leaves room for 17 in an array that was pushed to. A copy has none to spare.
      if (element) element.childNodes = element.childNodes.slice();
    },
    appendChild(parent, node) {
      // Only those that bound a section which React streams are of use.
      if (!("data" in node) || /^\/?\$[?!~]?$/.test(node.data)) defaultTreeAdapter.appendChild(parent, node);
    },
    createElement(tag, namespace, attrs) {
      for (const { value } of attrs) flatten(value);
      return defaultTreeAdapter.createElement(tag, namespace, attrs);
    },
    insertText(parent, text) {
      flatten(text);
      defaultTreeAdapter.insertText(parent, text);
      if (++appends % 100_000 === 0) flatten((parent.childNodes.at(-1) as Parsed.TextNode).value);
    },
  };
  // No script will run, so what a page offers in <noscript> is read as markup.
  const parser = new (isXhtml ? XhtmlParser : HtmlParser)({ treeAdapter, scriptingEnabled: false });
  let at = 0;
  do {
    parser.tokenizer.write(source.slice(at, at += CHUNK_CHARS), at >= source.length);
    const { currentAttr, currentCharacterToken: run, currentToken: token } = parser.tokenizer as unknown as OpenTokens;
    [currentAttr.name, currentAttr.value, run?.chars, token?.data, token?.tagName].forEach(flatten);
  } while (at < source.length);
  return parser.document;
}

/**
 * parse5 builds a string one character at a time, which V8 holds as a chain of 32 bytes a character until it is read.
 * Reading it keeps a page with a 15 MB inline image from taking 500 MB.
 */
function flatten(text = ""): void {
  if (text.length > 12) /^/.test(text);
}

function tooDeep(): ToolError {
  return new ToolError("too_large", `The page nests its elements more than ${MAX_DEPTH} deep`, {
    hint: 'Read its source with mode "raw"',
  });
}
