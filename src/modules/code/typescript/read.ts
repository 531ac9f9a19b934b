import ts from "typescript";
import { type Facts, Meaning, type Site } from "../facts.ts";
import { Gatherer } from "../gatherer.ts";
import { markDoubts, scriptOf } from "../languages/components/script.ts";
import { memberTag } from "../link/entities.ts";
import { declarationsOf, holdsUses } from "./declarations.ts";
import { describe } from "./describe.ts";
import { exportsOf } from "./exports.ts";
import { importedBy } from "./imports.ts";
import { Scopes } from "./scope.ts";
import { UseWalker } from "./uses.ts";

/** What the compiler has but does not publish. Its version is pinned. */
interface Internals {
  bindSourceFile(source: ts.SourceFile, options: ts.CompilerOptions): void;
}
interface Parsed extends ts.SourceFile {
  parseDiagnostics: ts.DiagnosticWithLocation[];
  commonJsModuleIndicator?: ts.Node;
}

export const globalTag = (name: string): string => `typescript ${name}`;

export function parse(path: string, text: string, script = scriptOf(path, text)): ts.SourceFile {
  const jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  const options = { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode };
  if (!script) return ts.createSourceFile(path, text, options);
  // A component is a module, even if it imports nothing.
  const setExternalModuleIndicator = (source: ts.SourceFile) =>
    Object.assign(source, { externalModuleIndicator: true });
  const kind = ts.ScriptKind[script.dialect.toUpperCase() as "TS"];
  return ts.createSourceFile(path, script.text, { ...options, setExternalModuleIndicator }, false, kind);
}

/** Parses and binds one file by itself. */
export function readTypeScript(file: string, text: string): Facts {
  const script = scriptOf(file, text),
    source = parse(file, text, script) as Parsed,
    out = new Gatherer(text),
    { facts } = out;
  (ts as unknown as Internals).bindSourceFile(source, { target: ts.ScriptTarget.ESNext });
  const [fault] = source.parseDiagnostics;
  if (fault) out.syntaxError(fault.start, ts.flattenDiagnosticMessageText(fault.messageText, " "));

  const declared = declarationsOf(source), scopes = new Scopes(declared);
  Object.assign(facts.outline, exportsOf(source, declared, scopes));
  const isScript = !ts.isExternalModule(source) && !source.commonJsModuleIndicator && !/\.[cm][jt]s$/.test(file);
  const exported = new Set(facts.outline.bindings.flatMap(([, { module, names }]) => module ? [] : names[0]));
  const sites = new Map<ts.Node, Site>();
  for (const symbol of new Set(declared.values())) {
    const { definition, nodes, path } = symbol;
    if (!definition.parent && !definition.local && (isScript || ts.findAncestor(nodes[0], ts.isModuleBlock))) {
      definition.tags = [globalTag(definition.name)];
    }
    if (definition.parent && definition.meaning & Meaning.value) {
      definition.tags = [memberTag("typescript", definition.name)];
      if (definition.type === "function" && /^(toJSON|toString|valueOf)$/.test(definition.name)) {
        definition.pinned = true;
      }
    }
    const hidden = ts.getCombinedModifierFlags(nodes[0] as ts.Declaration) & ts.ModifierFlags.Private;
    const isSeen = !hidden && !definition.local && !definition.name.startsWith("#");
    const site = describe(symbol, isSeen && exported.has(path[0]), source, out);
    if (holdsUses(symbol)) { for (const node of nodes) sites.set(node, site); }
  }

  const walker = new UseWalker(source, sites, scopes, out);
  walker.visit(source);
  if (script) markDoubts(script, out);
  facts.members = [...walker.members];
  facts.keys = [...walker.keys];
  facts.shape = textWithout(text, /\.[cm]?tsx?$/.test(file) ? walker.sealed : []);
  facts.importLines = source.statements.flatMap((statement) => importLine(statement, source) ?? []);
  const augments = source.statements.some((node) =>
    ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.flags & ts.NodeFlags.GlobalAugmentation)
  );
  if (isScript ? declared.size || augments : augments && source.isDeclarationFile) facts.ambient = "global";
  else if (augments) facts.ambient = "augments";
  return facts;
}

function textWithout(text: string, bodies: ts.Node[]): string {
  let kept = "", from = 0;
  for (const { pos, end } of bodies) {
    if (pos < from) continue;
    kept += `${text.slice(from, pos)}{}`;
    from = end;
  }
  return kept + text.slice(from);
}

function importLine(statement: ts.Statement, source: ts.SourceFile): Facts["importLines"][number] | undefined {
  const loads = ts.isVariableStatement(statement) && statement.declarationList.declarations.some(importedBy);
  if (!loads && !ts.isImportDeclaration(statement) && !ts.isImportEqualsDeclaration(statement)) return;
  const names: string[] = [];
  const collect = (node: ts.Node): void => {
    if (!ts.isIdentifier(node)) ts.forEachChild(node, collect);
    else if ((node.parent as ts.NamedDeclaration).name === node) names.push(node.text);
  };
  collect(statement);
  return { span: [statement.getStart(source), statement.end], names };
}
