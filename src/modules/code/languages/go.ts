import { posix } from "node:path";
import wasm from "tree-sitter-go/tree-sitter-go.wasm" with { type: "bytes" };
import { Meaning } from "../facts.ts";
import { embedTag, type Entity, fieldTag, type Project, type Resolver, type Settings } from "../link/entities.ts";
import type { Syntax } from "./syntax.ts";
import { type Declaration, each, type Local, type Rules, UNKNOWN, walked, type Walker, words } from "./walker.ts";

/** A package is a folder, and all its files share their names. */
const packageTag = (folder: string, name: string) => `go ${folder}/${name}`;
/** Finds a package that is not named after its folder. */
const clauseTag = (name: string) => `go package ${name}`;

/** The methods of the standard library's interfaces that a type most often has without saying so. */
const STANDARD_METHOD = new RegExp(
  String.raw`^((String|GoString|Error)\(\) string|(Close|Unwrap)\(\) (\[\])?error|(Read|Write)\(\w* ?\[\]byte\)|` +
    String
      .raw`(Less|Swap)\(\w+, \w+ int\)|Len\(\) int|(ServeHTTP|RoundTrip|(Unm|M)arshal(JSON|Text|Binary|XML|YAML))\()`,
);

function common(name: Syntax, walker: Walker, member = false): Omit<Declaration, "type"> {
  const tags = member ? [] : [packageTag(posix.dirname(walker.file), name.text)];
  const clause = walker.out.facts.outline.package ?? "main";
  if (!member && !/^main$|_test$/.test(clause) && clause !== posix.basename(posix.dirname(walker.file))) {
    tags.push(clauseTag(clause));
  }
  return { name, exported: /^\p{Lu}/u.test(name.text), tags, member };
}

/** The type in `T{}` or `&T{}`. */
function typeMadeBy(value: Syntax | undefined): Syntax | undefined {
  if (value?.type === "unary_expression") return typeMadeBy(value.field("operand"));
  return value?.type === "composite_literal" ? value.field("type") : undefined;
}

function declareFunction(node: Syntax, walker: Walker): void {
  const receiver = walker.typePath(node.field("receiver")?.parts[0]?.field("type"));
  const own = common(node.field("name")!, walker, node.type !== "function_declaration");
  const params = node.field("parameters")?.parts ?? [], returnType = node.field("result"), { text } = own.name;
  const arity = params.reduce((sum, one) => sum + (one.fields("name").length || 1), 0);
  const pinned = own.member
    ? STANDARD_METHOD.test(`${text}${node.field("parameters")?.text} ${returnType?.text}`)
    : /^(main|init)$/.test(text);
  const traits = { receiver, params, returnType, arity: own.member ? arity : undefined, pinned: pinned || undefined };
  walker.declare(node, { ...own, ...traits, type: "function" }, () => walker.visitExcept(node, "name"));
}

function declareType(node: Syntax, walker: Walker): void {
  const body = node.field("type")!,
    type = body.type === "struct_type" ? "class" : body.type === "interface_type" ? "interface" : "type";
  const fields = body.ofType("field_declaration_list")[0]?.ofType("field_declaration") ?? [];
  const embedded = [
    ...fields.filter((field) => !field.field("name")).map((field) => field.field("type")!),
    ...body.ofType("type_elem").flatMap(({ parts }) => parts.length === 1 ? parts : []),
  ];
  const bases = embedded.flatMap((base) => walker.typePath(base) ?? []);
  const own = common(node.field("name")!, walker);
  own.tags!.push(...fields.flatMap((field) => field.fields("name")).map(({ text }) => fieldTag("go", text)));
  if (type === "class") own.tags!.push(...bases.map(({ names }) => embedTag(names.at(-1)!)));
  walker.declare(node, { ...own, type, bases }, () => {
    walker.visit(node.field("type_parameters"));
    for (const base of embedded) walker.inherit(base, "extends");
    body.ofType("type_elem").filter(({ parts }) => parts.length > 1).forEach(walker.visit);
    const rest = type === "class" ? fields : type === "interface" ? body.ofType("method_elem") : [body];
    for (const part of rest) if (part.field("name") || type === "type") walker.visit(part);
  });
}

function declareValues(node: Syntax, walker: Walker): void {
  const values = node.field("value")?.parts ?? [];
  node.fields("name").forEach((name, index) => {
    const type = node.field("type") ?? typeMadeBy(values[index]),
      inside = () => index || walker.visitExcept(node, "name");
    if (!walker.inCode && name.text !== "_") {
      return walker.declare(node, { ...common(name, walker), type: "variable", holds: walker.typePath(type) }, inside);
    }
    inside();
    walker.local(name.text, walker.typed(type));
  });
}

function declareShort(node: Syntax, walker: Walker): void {
  const left = node.field("left"), right = node.field("right");
  walker.visit(right);
  if (!left || !walker.out.text.slice(left.end, right?.start).includes(":=")) return walker.visit(left);
  const typeOf = (value?: Syntax): Local =>
    node.type === "short_var_declaration" ? walker.typed(typeMadeBy(value)) : UNKNOWN;
  left.parts.forEach(({ text }, index) => walker.local(text, typeOf(right?.parts[index])));
}

function parameter(node: Syntax, walker: Walker): void {
  walker.visit(node.field("type"));
  const local = node.type === "parameter_declaration" ? walker.typed(node.field("type")) : UNKNOWN;
  for (const { text } of node.fields("name")) walker.local(text, local);
}

/** The type of a literal's braces, which an inner literal takes from the outer one. */
function literalType(braces: Syntax | undefined): Syntax | undefined {
  const element = braces?.parent;
  if (element?.type === "composite_literal") return element.field("type");
  // After a syntax error, braces may stand anywhere.
  if (element?.type !== "literal_element") return;
  const pair = element.parent!.type === "keyed_element" ? element.parent : undefined;
  const outer = literalType((pair ?? element).parent);
  return outer?.field("element") ?? outer?.field(pair && !element.index ? "key" : "value");
}

/** `f[T](x)`, which the grammar cannot tell from a call of an item or from a conversion. */
function indexedCall(node: Syntax, callee: Syntax, walker: Walker): void {
  const head = callee.field("operand") ?? callee.field("type");
  walker.refer(head, "references", { indexed: true });
  [...callee.children, ...node.children].filter((one) => one !== head && one !== callee).forEach(walker.visit);
}

const rules: Rules = {
  name: "go",
  identifiers: words("identifier type_identifier package_identifier"),
  access(node) {
    if (node.type === "selector_expression") return [node.field("operand"), node.field("field")];
    if (node.type === "qualified_type") return [node.field("package"), node.field("name")];
  },
  bareType: (node) =>
    /^(pointer|generic|parenthesized)_type$/.test(node.type) ? rules.bareType(node.children[0]) : node,
  branches: {
    ...{ if_statement: "if", for_statement: "loop", "&&": "logic", "||": "logic", func_literal: "closure" },
    ...{ expression_switch_statement: "switch", type_switch_statement: "switch", select_statement: "switch" },
    ...{ expression_case: "case", type_case: "case", communication_case: "case" },
  },
  scopes: words(`block func_literal function_type if_statement for_statement expression_switch_statement
    type_switch_statement expression_case type_case communication_case default_case`),
  visitors: {
    package_clause: (node, walker) => walker.out.facts.outline.package = node.parts[0].text,
    import_spec(node, walker) {
      const path = { module: node.field("path")!.text.slice(1, -1), names: [] };
      const name = node.field("name")?.text ??
        posix.basename(path.module.replace(/[./]v\d+$/, "")).replace(/^go-|[-.]go$/g, "");
      walker.out.facts.imports.push(path);
      if (name === ".") walker.out.facts.outline.stars.push(path);
      else if (name !== "_") walker.bind(name, path, node);
    },
    ...each("function_declaration method_declaration", declareFunction),
    method_elem(node, walker) {
      if (walker.holders.at(-1)?.type === "interface") return declareFunction(node, walker);
      // An interface that is no symbol may ask for any method of this name.
      walker.referTo([node.field("name")!], "references", { receiver: "unknown", meaning: Meaning.value });
      walker.scoped(() => walker.visitExcept(node, "name"));
    },
    ...each("type_spec type_alias", declareType),
    ...each("var_spec const_spec", declareValues),
    ...each("short_var_declaration range_clause receive_statement", declareShort),
    ...each("parameter_declaration variadic_parameter_declaration type_parameter_declaration", parameter),
    type_switch_statement(node, walker) {
      node.field("alias")?.parts.forEach(({ text }) => walker.local(text));
      walker.visitExcept(node, "alias");
    },
    keyed_element(node, walker) {
      // A bare key is a field's name, unless this is a map or an array.
      const [key, value] = node.parts, type = literalType(node.parent!), inside = walker.typePath(type);
      if (key.children[0]?.type !== "identifier" || /^(map|\w*array|slice)_type$/.test(type?.type ?? "")) {
        walker.visit(key);
      } else if (inside && !walker.lookUp(key.text)) {
        walker.referTo(key.children, "references", { inside, meaning: Meaning.field });
      }
      walker.visit(value);
    },
    type_conversion_expression(node, walker) {
      if (node.field("type")!.type === "generic_type") indexedCall(node, node.field("type")!, walker);
      else node.children.forEach(walker.visit);
    },
    call_expression(node, walker) {
      if (node.field("function")!.type === "index_expression") {
        return indexedCall(node, node.field("function")!, walker);
      }
      walker.call(node.field("function"), node.field("arguments"));
      walker.visit(node.field("type_arguments"));
    },
  },
};

function resolver(settings: Settings): Resolver {
  const modules = settings.named("go.mod").flatMap((id) => {
    const name = /^\s*module\s+"?([^\s"]+)/m.exec(settings.read(settings.pathOf(id)) ?? "")?.[1];
    return name ? { name, folder: posix.dirname(id) } : [];
  }).sort((a, b) => b.name.length - a.name.length);
  function locate(specifier: string): Entity & { name: string } {
    const own = modules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    if (!own) return { kind: "external", name: specifier };
    return { kind: "package", name: posix.join(own.folder, specifier.slice(own.name.length)) };
  }
  function importedAs(file: string, name: string, project: Project): Entity[] {
    const folders = project.tagged(clauseTag(name)).map(({ file }) => posix.dirname(file));
    if (!folders.length) return [];
    return project.outline(file).bindings.map(([, { module }]) => locate(module!))
      .filter(({ kind, name }) => kind === "package" && folders.includes(name));
  }
  return {
    locate,
    inside: (holder, name, project) => holder.kind === "package" ? project.tagged(packageTag(holder.name, name)) : [],
    around(file, name, project) {
      const own = project.tagged(packageTag(posix.dirname(file), name));
      return own.length ? own : importedAs(file, name, project);
    },
  };
}

const reserved = `break case chan const continue default defer else fallthrough for func go goto if import interface
  map package range return select struct switch type var`;

export const load = () => walked(rules, wasm, reserved, { importsPackages: true, structural: true, resolver });
