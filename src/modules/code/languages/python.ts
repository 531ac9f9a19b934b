import wasm from "tree-sitter-python/tree-sitter-python.wasm" with { type: "bytes" };
import { type Definition, Meaning } from "../facts.ts";
import { fieldTag } from "../link/entities.ts";
import { pythonResolver } from "./python_modules.ts";
import { namesInString } from "./python_strings.ts";
import type { Syntax } from "./syntax.ts";
import { type Declaration, each, type Local, type Rules, UNKNOWN, walked, type Walker, words } from "./walker.ts";

const COMPREHENSIONS = words("list_comprehension set_comprehension dictionary_comprehension generator_expression");
const OWN_SCOPE = [...COMPREHENSIONS, "function_definition", "class_definition", "lambda"];

/** The names that a target such as `a, (b, *c)` assigns. */
function targets(node?: Syntax): Syntax[] {
  if (node?.type === "identifier") return [node];
  return node && /pattern|^(tuple|list|as_pattern_target)$/.test(node.type) ? node.children.flatMap(targets) : [];
}

/** A name that is assigned anywhere in a function is local in all of it. One assigned twice has no certain type. */
function declareLocals(body: Syntax, walker: Walker, taken: Set<string>): void {
  const outer = new Set<string>();
  const visit = (node: Syntax): void => {
    if (/^(global|nonlocal)_statement$/.test(node.type)) node.children.forEach(({ text }) => outer.add(text));
    const assigns = /^(assignment|augmented_assignment|for_statement|as_pattern|named_expression)$/.test(node.type);
    const target = assigns ? node.field("left") ?? node.field("alias") ?? node.field("name") : undefined;
    for (const name of /_definition$/.test(node.type) && node.field("name") ? [node.field("name")!] : targets(target)) {
      if (outer.has(name.text)) continue;
      const made = node.field("right")?.type === "call" ? node.field("right")!.field("function") : undefined;
      const local = node.field("type") ? walker.typed(node.field("type")) : walker.typed(made, "inferred");
      walker.local(name.text, name === target && node.type === "assignment" && !taken.has(name.text) ? local : UNKNOWN);
      taken.add(name.text);
    }
    if (!OWN_SCOPE.includes(node.type)) node.children.forEach(visit);
  };
  visit(body);
}

function enterFunction(node: Syntax, walker: Walker, self?: Local): void {
  const parameters = node.field("parameters")?.parts ?? [], names = new Set<string>();
  for (const parameter of parameters) [parameter.field("type"), parameter.field("value")].forEach(walker.visit);
  walker.visit(node.field("return_type"));
  parameters.forEach((parameter, index) => {
    const [name] = targets(
      parameter.field("name") ?? (parameter.type === "typed_parameter" ? parameter.children[0] : parameter),
    );
    if (!name) return;
    names.add(name.text);
    walker.local(
      name.text,
      index === 0 && self && /^(self|cls)$/.test(name.text) ? self : walker.typed(parameter.field("type")),
    );
  });
  const { deep } = walker;
  walker.deep = true;
  declareLocals(node.field("body") ?? node, walker, names);
  walker.visit(node.field("body"));
  walker.deep = deep;
}

/** Declares a symbol. In a class it is a member, which the rest of the class's body can name without a prefix. */
function declare(node: Syntax, walker: Walker, declaration: Declaration, inside: (own?: Definition) => void): void {
  const { text } = declaration.name, member = !walker.inCode && walker.holders.length > 0;
  // A method of a class inside a function may override any of its name.
  const isLocalMethod = walker.inCode && declaration.type === "function" && blockOf(node)?.type === "class_definition";
  const pinned = /^__\w+__$/.test(text) || undefined;
  walker.declare(node, { ...declaration, member: member || isLocalMethod, pinned, meaning: Meaning.any }, inside);
  if (member) walker.local(text, { path: { names: [...walker.holders.map(({ name }) => name), text] }, shallow: true });
}

const blockOf = ({ parent }: Syntax) => (parent!.type === "decorated_definition" ? parent!.parent! : parent!).parent;

/** Notes each `self.name` that is assigned, since such a field is no symbol. */
function noteFields(target: Syntax, walker: Walker): void {
  if (target.type === "pattern_list") return target.parts.forEach((one) => noteFields(one, walker));
  if (target.type !== "attribute" || target.field("object")!.text !== "self") return;
  const tags = walker.holders.findLast(({ type }) => type === "class")?.tags;
  const tag = fieldTag("python", target.field("attribute")!.text);
  if (tags && !tags.includes(tag)) tags.push(tag);
}

function common(node: Syntax, name = node.field("name") ?? node.field("left")!): Omit<Declaration, "type"> {
  const first = node.field("body")?.parts[0]?.children[0];
  const description = first?.type === "string" ? first.ofType("string_content")[0]?.text : undefined;
  return { name, exported: !/^_(?!_.*__$)/.test(name.text), description };
}

function importNames(node: Syntax, walker: Walker): void {
  const from = node.field("module_name")?.text.replace(/\s/g, ""), { facts } = walker.out;
  if (node.ofType("wildcard_import").length) {
    facts.outline.stars.push({ module: from, names: [] });
    facts.imports.push({ module: from, names: [] });
  }
  for (const item of node.fields("name")) {
    const name = item.field("name") ?? item, alias = item.field("alias");
    const path = from === undefined ? { module: name.text, names: [] } : { module: from, names: [name.text] };
    facts.imports.push(path);
    // `import a.b` binds only `a`.
    if (from === undefined && !alias) {
      walker.bind(name.children[0].text, { module: name.children[0].text, names: [] }, node);
    } else walker.bind((alias ?? name).text, path, node);
    if (from !== undefined) walker.referTo([name], "imports", path);
  }
}

function comprehension(node: Syntax, walker: Walker): void {
  for (const clause of node.ofType("for_in_clause")) {
    targets(clause.field("left")).forEach(({ text }) => walker.local(text));
  }
  node.children.forEach(walker.visit);
}

const rules: Rules = {
  name: "python",
  identifiers: ["identifier"],
  access: (node) => node.type === "attribute" ? [node.field("object"), node.field("attribute")] : undefined,
  bareType: (node) =>
    /^(type|generic_type|subscript)$/.test(node.type) && !/^\w*\.?(Optional|Union|Type|type|Any)\b/.test(node.text)
      ? rules.bareType(node.children[0])
      : node,
  branches: {
    ...{ if_statement: "if", elif_clause: "elseIf", if_clause: "if", conditional_expression: "ternary" },
    ...{ for_statement: "loop", while_statement: "loop", for_in_clause: "loop", except_clause: "catch" },
    ...{ match_statement: "switch", case_clause: "case", boolean_operator: "logic", lambda: "closure" },
  },
  scopes: [...COMPREHENSIONS, "lambda"],
  visitors: {
    ...each(COMPREHENSIONS.join(" "), comprehension),
    ...each("import_statement import_from_statement", importNames),
    future_import_statement() {},
    lambda: enterFunction,
    keyword_argument(node, walker) {
      // `Point(x=1)` names a field of a dataclass or a model.
      const callee = node.parent!.parent?.field("function");
      const inside = callee && /^(cls|([\w.]+\.)?_*[A-Z]\w*)$/.test(callee.text) && walker.typePath(callee);
      if (inside) {
        walker.referTo([node.field("name")!], "references", { inside, meaning: Meaning.field }, { locals: false });
      }
      walker.visit(node.field("value"));
    },
    dotted_name: (node, walker) => walker.referTo(node.parts, "references"),
    keyword_pattern(node, walker) {
      const [key, ...rest] = node.parts, type = node.parent!.parent?.ofType("dotted_name")[0];
      if (type) walker.referTo([...type.parts, key], "references");
      rest.forEach(walker.visit);
    },
    function_definition(node, walker) {
      const self: Local | undefined = walker.holders.at(-1)?.type === "class"
        ? { path: { names: walker.holders.map(({ name }) => name) }, receiver: "declared" }
        : undefined;
      const traits = {
        params: node.field("parameters")?.parts,
        returnType: node.field("return_type"),
        async: node.text.startsWith("async"),
        overrides: node.parent!.ofType("decorator").some(({ text }) => /[@.]override$/.test(text)) || undefined,
      };
      declare(node, walker, { ...common(node), ...traits, type: "function" }, () => enterFunction(node, walker, self));
    },
    class_definition(node, walker) {
      const supers = node.field("superclasses")?.parts ?? [],
        bases = supers.flatMap((base) => walker.typePath(base) ?? []);
      declare(node, walker, { ...common(node), type: "class", bases }, (own) => {
        for (const base of supers) walker.inherit(base, "extends");
        walker.visit(node.field("body"));
        // What the class's body declares is a symbol, even if its methods assign it too.
        const field = fieldTag("python", "");
        if (own) own.tags = own.tags!.filter((tag) => !walker.defined.has(tag.replace(field, `${own.key}.`)));
      });
    },
    assignment(node, walker) {
      const name = node.field("left")!, holder = walker.holders.at(-1);
      noteFields(name, walker);
      const isNew = !walker.defined.has(holder ? `${holder.key}.${name.text}` : name.text);
      if (walker.inCode || name.type !== "identifier" || !isNew) return node.children.forEach(walker.visit);
      const made = node.field("right")?.type === "call" ? node.field("right")!.field("function") : undefined;
      const holds = walker.typePath(node.field("type") ?? made);
      declare(node, walker, { ...common(node), type: "variable", holds }, () => walker.visitExcept(node, "left"));
    },
    type_alias_statement(node, walker) {
      const [left] = node.field("left")!.children, name = left.type === "generic_type" ? left.children[0] : left;
      // The grammar also takes `type(self).size = 1` for one.
      if (name.type !== "identifier") return node.children.forEach(walker.visit);
      walker.declare(node, { ...common(node, name), type: "type" }, () => walker.visit(node.field("right")));
    },
    call(node, walker) {
      const callee = node.field("function")!, args = node.field("arguments");
      const [base] = walker.holders.findLast(({ type }) => type === "class")?.bases ?? [];
      if (
        callee.field("object")?.text.startsWith("super(") &&
        callee.field("object")!.field("function")?.text === "super" && base
      ) {
        const name = callee.field("attribute")!;
        walker.referTo([name], "calls", { ...base, names: [...base.names, name.text], receiver: "declared" });
        return [callee.field("object")!.field("arguments"), args].forEach(walker.visit);
      }
      if (callee.text === "open" && !walker.lookUp("open")) {
        const writes = args?.parts.slice(1).some(({ text }) => /^(mode\s*=\s*)?["'][rbt]*[wax+][bt+]*["']$/.test(text));
        walker.out.facts.effects.push([walker.out.owner?.key, writes ? "file_write" : "file_read"]);
      }
      walker.call(callee, args);
    },
    string: namesInString,
  },
};

const reserved = `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`;

export const load = () => walked(rules, wasm, reserved, { resolver: pythonResolver });
