import ts from "typescript";
import type { Site } from "../facts.ts";
import { type Gatherer, oneLine } from "../gatherer.ts";
import type { Declared } from "./declarations.ts";
import { isFunctionValue, nameOf, valueOf } from "./syntax.ts";

/** The statement that a declaration makes up alone, so that its text starts at `export const`. */
function statementOf(node: ts.Node): ts.Node {
  if (ts.isBindingElement(node)) return statementOf(node.parent.parent);
  if (ts.isVariableDeclaration(node)) {
    return (node.parent as ts.VariableDeclarationList).declarations[0] === node ? node.parent.parent : node;
  }
  return node;
}

function bodyStart(node: ts.Node, code: ts.Node): number | undefined {
  const { body, members, properties } = code as Partial<
    ts.FunctionDeclaration & { members: ts.TextRange; properties: ts.TextRange }
  >;
  return body?.pos ?? (members ?? properties)?.pos ?? ((node as ts.VariableDeclaration).type && valueOf(node)?.pos);
}

/** Records a symbol with its signature and comment. An overloaded function spans all of its declarations. */
export function describe(
  { definition, nodes }: Declared,
  exported: boolean,
  source: ts.SourceFile,
  out: Gatherer,
): Site {
  const adjacent = ts.isModuleDeclaration(nodes[0]) ? [nodes[0]] : nodes;
  const [first] = nodes, statement = statementOf(first), start = statement.getStart(source);
  const code = valueOf(first) ?? first;
  const callable = ts.isFunctionLike(code) || isFunctionValue(code) ? code as ts.SignatureDeclaration : undefined;
  const comment = leadingComment(source.text, statement.pos, start);
  const tokens = nodes.map((node) => {
    const name = nameOf(node), quote = name && ts.isStringLiteralLike(name) ? 1 : 0;
    return out.token((name ?? node).getStart(source) + quote, definition.name);
  });
  const site = out.define(definition, {
    name: tokens[0],
    start,
    end: Math.max(statement.end, adjacent.at(-1)!.end),
    bodyStart: bodyStart(first, code) ?? first.end,
    comment,
    exported,
    params: callable?.parameters.map((parameter) => oneLine(parameter.getText(source), 100)),
    returnType: callable?.type && oneLine(callable.type.getText(source), 200),
    async: callable &&
      [code, ...nodes].some((node) =>
        Boolean(ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Async)
      ),
  });
  site.tokens = tokens;
  if (
    ts.isBindingElement(first) && ts.isObjectBindingPattern(first.parent) && !first.propertyName &&
    !first.dotDotDotToken
  ) {
    site.shorthand = "value";
  }
  return site;
}

/** The comments that stand right above a declaration, with no empty line between. */
function leadingComment(text: string, from: number, to: number): { start: number; text: string } | undefined {
  let start = to, end;
  for (const range of ts.getLeadingCommentRanges(text, from)?.reverse() ?? []) {
    if (/\n\s*\n/.test(text.slice(range.end, start))) break;
    start = range.pos;
    end ??= range.end;
    if (range.kind === ts.SyntaxKind.MultiLineCommentTrivia) break;
  }
  return end === undefined ? undefined : { start, text: text.slice(start, end) };
}
