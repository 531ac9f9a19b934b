// Values, and what becomes of them in a library's hands. No library is read, so a small table stands in for it.
import { type Entity, isOutside, isSymbol, type Library } from "./entities.ts";

/** One thing that an expression may be. With neither an entity nor fields, it is not known. */
export interface Value {
  entity?: Entity;
  /** It is the entity itself, such as a class or a module, and no instance of it. */
  isStatic?: boolean;
  typeArguments?: Value[][];
  /** The fields of a type that has no name. */
  fields?: Map<string, Value[]>;
  /** What calling it gives. */
  result?(): Value[];
  /** It is whatever its holder's type argument of this index is. */
  parameter?: number;
}

export const UNKNOWN: Value[] = [{}];
const MAX_OPTIONS = 8;

export function builtin(name: string, ...typeArguments: Value[][]): Value[] {
  return [{ entity: { kind: "external", name }, typeArguments: typeArguments.length ? typeArguments : undefined }];
}

/** Drops repeats. A value that may be too many things is as good as unknown. */
export function distinct(values: Value[]): Value[] {
  if (values.length < 2) return values;
  const identity = ({ entity, isStatic, typeArguments, fields, result }: Value) =>
    typeArguments ?? fields ?? result ??
      (isStatic ? entity : isOutside(entity) ? entity.name : entity && isSymbol(entity) ? entity.definition : entity);
  const kept = [...new Map(values.map((value) => [identity(value), value])).values()];
  return kept.length > MAX_OPTIONS ? UNKNOWN : kept;
}

/** Puts a holder's type arguments in the place of its parameters. */
export function substituted(values: Value[], given?: Value[][]): Value[] {
  return values.flatMap((value) => {
    if (value.parameter !== undefined) return given?.[value.parameter] ?? { ...value, parameter: undefined };
    const { typeArguments } = value;
    return typeArguments ? { ...value, typeArguments: typeArguments.map((one) => substituted(one, given)) } : value;
  });
}

/** What calling a library's function or class gives. */
export function madeBy(name: string, library: Library): Value[] {
  const type = library.makers?.exec(name)?.[1];
  return type ? builtin(type) : library.isPlain(name, false) ? plain(name) : UNKNOWN;
}

/** A member of an instance of a library's type. */
export function memberOf(holder: Value, type: string, name: string, library: Library): Value[] {
  const result = () => resultOf(holder, type, name, library);
  return [{ ...opaque(holder, type, library)[0], result }];
}

/** One place of a tuple or one side of a map. In a list, every place is alike. */
export function partOf(holder: Value, type: string, index: number, library: Library): Value[] {
  const { typeArguments } = holder;
  if (!typeArguments) return opaque(holder, type, library);
  return typeArguments[typeArguments.length === 1 ? 0 : isTuple(type) || !library.maps ? index : 0] ?? UNKNOWN;
}

function resultOf(holder: Value, type: string, method: string, library: Library): Value[] {
  const gives = library.gives?.get(method), { typeArguments } = holder;
  if (gives === "same") return [holder];
  if (gives === "unknown") return UNKNOWN;
  if (!gives || (!typeArguments && library.isPlain(type, true))) return opaque(holder, type, library);
  const isMap = library.maps?.test(type),
    first = (isTuple(type) ? typeArguments?.flat() : typeArguments?.[0]) ?? UNKNOWN;
  const value = isMap ? typeArguments?.[1] ?? UNKNOWN : first;
  if (gives === "first" || gives === "value") return gives === "first" ? first : value;
  const item = {
    firsts: first,
    values: value,
    entries: isMap ? builtin("tuple", first, value) : first,
    numbered: builtin("tuple", builtin("int"), first),
    others: UNKNOWN,
  }[gives];
  return builtin("list", item);
}

function opaque({ typeArguments }: Value, type: string, library: Library): Value[] {
  return !typeArguments && library.isPlain(type, true) ? plain(type) : UNKNOWN;
}

/** Something of the library's, of which only the origin is known. */
const plain = (origin: string): Value[] => builtin(origin.endsWith("()") ? origin : `${origin}()`);

const isTuple = (type: string) => /\btuple$/i.test(type);
