// What TypeScript's own language service says of a folder, to judge Holdall's answers by.
import { relative } from "node:path";
import ts from "typescript";

export interface Candidate {
  id: string;
  file: string;
  group: "symbols" | "methods";
  name: ts.Identifier;
}

const OPTIONS = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, strict: true, types: [] };

export class Oracle {
  #paths: string[];
  #service: ts.LanguageService;
  /** Texts that stand in for the files on disk. */
  #edited = new Map<string, string>();

  constructor(private folder: string) {
    this.#paths = ts.sys.readDirectory(folder, [".ts", ".tsx"], ["**/node_modules"]).sort();
    this.#service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      getScriptFileNames: () => this.#paths,
      getScriptVersion: (path) => this.#edited.get(path) ?? "",
      getScriptSnapshot: (path) => {
        const text = this.#edited.get(path) ?? ts.sys.readFile(path);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getCompilationSettings: () => OPTIONS,
    });
  }

  /** Exported functions, classes and constants, and the methods of classes, in an order that the seed decides. */
  candidates(seed: number): Candidate[] {
    const program = this.#service.getProgram()!;
    program.getTypeChecker(); // Binding gives each node its parent.
    let state = seed;
    const random = () => state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return this.#paths.flatMap((path) => candidatesIn(program.getSourceFile(path)!, this.#idOf(path)))
      .map((candidate) => ({ candidate, order: random() })).sort((a, b) => a.order - b.order)
      .map(({ candidate }) => candidate);
  }

  /** The other files that use a symbol. */
  users({ name, file }: Candidate): Set<string> {
    const found = this.#service.findReferences(name.getSourceFile().fileName, name.getStart()) ?? [];
    const program = this.#service.getProgram()!;
    const uses = found.flatMap(({ references }) => references).filter(({ fileName, textSpan }) =>
      this.#paths.includes(fileName) && isUse(tokenAt(program.getSourceFile(fileName)!, textSpan.start))
    );
    return new Set(uses.map(({ fileName }) => this.#idOf(fileName)).filter((other) => other !== file));
  }

  /** The compiler's errors with these texts in place of some files, each as its file, line and code. */
  errorsWith(edited: Map<string, string>): Set<string> {
    this.#edited = edited;
    const program = this.#service.getProgram()!;
    const errors = this.#paths.map((path) => program.getSourceFile(path)!)
      .flatMap((source) => [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]);
    return new Set(
      errors.map(({ file, start, code }) =>
        `${this.#idOf(file!.fileName)}:${file!.getLineAndCharacterOfPosition(start!).line + 1} TS${code}`
      ),
    );
  }

  #idOf(path: string): string {
    return relative(this.folder, path).replaceAll("\\", "/");
  }
}

function candidatesIn(source: ts.SourceFile, file: string): Candidate[] {
  const declarations = source.statements.flatMap((node): ts.NamedDeclaration[] => {
    if (ts.isVariableStatement(node)) return [...node.declarationList.declarations];
    return [node as ts.DeclarationStatement, ...ts.isClassDeclaration(node) && node.name ? node.members : []];
  }).filter(({ name }) => name && ts.isIdentifier(name));
  const idOf = ({ parent, name }: ts.NamedDeclaration) =>
    `${file}:${ts.isClassDeclaration(parent) ? `${parent.name!.text}.` : ""}${name!.getText()}`;
  return [...Map.groupBy(declarations, idOf)].flatMap(([id, nodes]): Candidate[] => {
    const [first] = nodes, name = first.name as ts.Identifier;
    if (nodes.every(ts.isMethodDeclaration)) return [{ id, file, name, group: "methods" }];
    const isOne = nodes.every(ts.isFunctionDeclaration) ||
      (nodes.length === 1 && (ts.isVariableDeclaration(first) || ts.isClassDeclaration(first)));
    return isOne && ts.getCombinedModifierFlags(first) & ts.ModifierFlags.Export
      ? [{ id, file, name, group: "symbols" }]
      : [];
  });
}

function tokenAt(node: ts.Node, offset: number): ts.Node {
  return ts.forEachChild(
    node,
    (child) => child.getStart() <= offset && offset < child.end ? tokenAt(child, offset) : undefined,
  ) ?? node;
}

/** The compiler also lists links in comments, and the declarations of overriding members. */
function isUse(token: ts.Node): boolean {
  if (!ts.isToken(token)) return false;
  const { parent } = token;
  const declares = ts.isClassElement(parent) || ts.isTypeElement(parent) || ts.isPropertyAssignment(parent) ||
    ts.isParameter(parent);
  return !(declares && parent.name === token);
}
