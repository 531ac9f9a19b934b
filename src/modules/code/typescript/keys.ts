// Which types a string is a key of, as in `Pick<Door, "open">`, `"open" in door` and arguments of type `keyof Door`.
import ts from "typescript";

const Kind = ts.SyntaxKind;

export interface Keyed {
  types: ts.Type[];
  /** They only stand beside the string, and nothing says that it is their key. */
  doubtful?: boolean;
}

/** Whether a string could name a member where it stands. */
export function mayBeKey({ text, parent }: ts.StringLiteralLike): boolean {
  return /^[\p{L}_$][\p{L}\w$]*$/u.test(text) && parent.kind !== Kind.ImportDeclaration &&
    parent.kind !== Kind.ExportDeclaration;
}

export function keyedBy(node: ts.StringLiteralLike, checker: ts.TypeChecker): Keyed {
  const { parent } = node;
  if (ts.isLiteralTypeNode(parent)) return inType(parent, checker);
  if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === Kind.InKeyword) {
    return { types: parent.left === node ? [checker.getTypeAtLocation(parent.right)] : [] };
  }
  const compared = comparedWith(node), symbol = compared && checker.getSymbolAtLocation(compared);
  // A variable's own type still says `keyof` where the narrowed one does not.
  const type = symbol ? checker.getTypeOfSymbol(symbol) : checker.getContextualType(node);
  const item = ts.isArrayLiteralExpression(parent) ? parent : node;
  const written = ((symbol?.valueDeclaration ?? item.parent) as ts.VariableDeclaration).type;
  const types = [...keysOf(type, checker), ...writtenKeysOf(written, checker)];
  return ts.isCallOrNewExpression(item.parent) ? inCall(item, item.parent, types, checker) : { types };
}

/** The `T` of each `keyof T` that a type was made from. */
export function keysOf(type: ts.Type | undefined, checker: ts.TypeChecker): ts.Type[] {
  if (!type) return [];
  if (type.isIndexType()) return [type.type];
  if (type.flags & ts.TypeFlags.TypeParameter) return writtenKeysOf(constraintOf(type.symbol), checker);
  // The checker spells `keyof T` out as a union, and keeps what it was in a field that it does not publish.
  const { origin } = type as { origin?: ts.Type };
  const parts = origin ? [origin] : type.isUnionOrIntersection() ? type.types : [];
  return parts.flatMap((part) => keysOf(part, checker));
}

/** The same from the source, since the `keyof` of a type with one member leaves no trace. */
function writtenKeysOf(node: ts.Node | undefined, checker: ts.TypeChecker, depth = 0): ts.Type[] {
  if (!node || depth > 6 || !ts.isTypeNode(node) || ts.isFunctionTypeNode(node) || ts.isIndexedAccessTypeNode(node)) {
    return [];
  }
  if (ts.isTypeOperatorNode(node) && node.operator === Kind.KeyOfKeyword) return [checker.getTypeAtLocation(node.type)];
  const inner: (ts.Node | undefined)[] = [];
  if (ts.isTypeReferenceNode(node)) inner.push(constraintOf(checker.getSymbolAtLocation(node.typeName)));
  ts.forEachChild(node, (child) => void inner.push(child));
  return inner.flatMap((part) => writtenKeysOf(part, checker, depth + 1));
}

/** What a type parameter extends, or what an alias stands for. */
function constraintOf(symbol?: ts.Symbol): ts.Node | undefined {
  const [node] = symbol?.declarations ?? [];
  return node && (ts.isTypeParameterDeclaration(node) ? node.constraint : (node as ts.TypeAliasDeclaration).type);
}

function comparedWith(node: ts.Node): ts.Node | undefined {
  const { parent } = node;
  if (ts.isCaseClause(parent)) return parent.parent.parent.expression;
  if (!ts.isBinaryExpression(parent) || !/^[=!]==?$/.test(ts.tokenToString(parent.operatorToken.kind)!)) return;
  return parent.left === node ? parent.right : parent.left;
}

function inType(literal: ts.Node, checker: ts.TypeChecker): Keyed {
  let node = literal;
  while (ts.isUnionTypeNode(node.parent) || ts.isParenthesizedTypeNode(node.parent)) node = node.parent;
  const { parent } = node;
  if (ts.isIndexedAccessTypeNode(parent)) return { types: [checker.getTypeAtLocation(parent.objectType)] };
  if (ts.isTypeParameterDeclaration(parent) && ts.isMappedTypeNode(parent.parent)) {
    return { types: pickedFrom(parent.parent, checker) };
  }
  const { typeArguments, typeName, expression } = parent as
    & ts.NodeWithTypeArguments
    & Partial<Record<"typeName" | "expression", ts.Node>>;
  const index = typeArguments?.indexOf(node as ts.TypeNode) ?? -1, name = typeName ?? expression;
  if (index < 1 || !name) return { types: [] };
  const earlier = typeArguments!.slice(0, index), keys = earlier.flatMap((one) => writtenKeysOf(one, checker));
  if (keys.length) return { types: keys };
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const parameters = (symbol?.declarations?.[0] as ts.TypeAliasDeclaration | undefined)?.typeParameters ?? [];
  const owners = writtenKeysOf(parameters[index]?.constraint, checker);
  const types = owners.map((owner) => {
    const given = earlier[parameters.findIndex((one) => checker.getTypeAtLocation(one) === owner)];
    return given ? checker.getTypeAtLocation(given) : owner;
  }).filter(({ flags }) => !(flags & ts.TypeFlags.Any));
  if (types.length) return { types };
  // `Omit` takes any key at all.
  return { types: earlier.map((one) => checker.getTypeAtLocation(one)), doubtful: symbol?.name !== "Omit" };
}

/** The `T` of `{ [K in "a" | "b"]: T[K] }`. */
export function pickedFrom(mapped: ts.MappedTypeNode, checker: ts.TypeChecker): ts.Type[] {
  return indexedBy(mapped.typeParameter.name.text, mapped).map((type) => checker.getTypeAtLocation(type));
}

function indexedBy(key: string, node: ts.Node): ts.Node[] {
  const found: ts.Node[] = ts.isIndexedAccessTypeNode(node) && node.indexType.getText() === key
    ? [node.objectType]
    : [];
  ts.forEachChild(node, (child) => void found.push(...indexedBy(key, child)));
  return found;
}

function inCall(item: ts.Node, call: ts.CallExpression | ts.NewExpression, known: ts.Type[], checker: ts.TypeChecker) {
  const given = call.arguments ?? [], index = given.findIndex((one) => one === item);
  const signature = checker.getResolvedSignature(call), parameters = signature?.declaration?.parameters ?? [];
  const parameter = parameters[Math.min(index, parameters.length - 1)] as ts.ParameterDeclaration | undefined;
  const owners = writtenKeysOf(parameter?.type, checker);
  // `keyof T` says nothing until `T` is known: from a type argument, or from one of the receiver's.
  const { expression: receiver } = call.expression as ts.PropertyAccessExpression;
  const filled = (owner: ts.Type): readonly ts.Type[] => {
    if (!owner.isTypeParameter()) return [owner];
    const own = signature!.declaration!.typeParameters?.findIndex((one) => checker.getTypeAtLocation(one) === owner);
    if (own !== undefined && own >= 0) {
      return checker.getTypeArgumentsForResolvedSignature(signature!)?.slice(own, own + 1) ?? [];
    }
    const type = receiver && checker.getTypeAtLocation(receiver) as ts.TypeReference;
    return type ? [type, ...type.aliasTypeArguments ?? type.typeArguments ?? []] : [];
  };
  const types = [...known, ...owners.flatMap(filled)];
  if (types.length || index < 1) return { types };
  return { types: [checker.getTypeAtLocation(given[index - 1])], doubtful: true };
}
