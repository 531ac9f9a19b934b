// Members that must share a name though neither overrides the other, in the languages that have no type checker here.
import { Meaning } from "./facts.ts";
import type { Run } from "./index/run.ts";
import { idOf, memberTag, type SymbolEntity } from "./link/entities.ts";
import type { Linker } from "./link/linker.ts";
import { fitting, ownersOf } from "./link/overrides.ts";
import type { Kinship } from "./lookalikes.ts";
import { fileOf } from "./symbols.ts";

const SUBTYPES = `
  WITH RECURSIVE types(id) AS (
    SELECT ? UNION SELECT source FROM types CROSS JOIN edges ON target = id WHERE relationship IN ('extends', 'implements')
  ) SELECT id FROM types`;

/** A type, and all that extend, implement or embed it. */
export function withSubtypes(run: Run, linker: Linker, type: SymbolEntity): SymbolEntity[] {
  return run.records.column(SUBTYPES, idOf(type)).flatMap((id) => {
    const file = fileOf(run, id),
      definition = file && linker.project.contents(file).byKey.get(id.slice(file.length + 1));
    return definition ? [{ kind: "symbol" as const, file, definition }] : [];
  });
}

/** Joins the members that one type inherits from two sides, and those that make a type fit an interface unasked. */
export function kinOf(run: Run, linker: Linker, name: string): Kinship[] {
  const { language, project } = linker;
  const members = project.tagged(memberTag(language.name, name)).filter(({ definition }) =>
    definition.meaning & Meaning.value
  );
  // In Rust, two traits of one type keep their methods apart.
  if (members.length < 2 || language.extendsLibraries || language.byName) return [];
  const wanted = members.filter((member) => ownersOf(member, linker).some((type) => isStructural(type, linker)));
  const kin: Kinship[] = [], inherited = new Map<string, SymbolEntity>();
  for (const member of members) {
    for (const type of ownersOf(member, linker).flatMap((owner) => withSubtypes(run, linker, owner))) {
      const first = inherited.getOrInsert(`${idOf(type)} ${member.definition.arity}`, member);
      const isOverload = first.file === member.file && first.definition.parent === member.definition.parent;
      const { sure, possible } = fitting(type, member, wanted.filter((other) => other !== member), linker);
      // Go's signatures were compared, but only the names of a Python protocol.
      if (sure.length) kin.push({ declares: idOf(member), targets: sure.map(idOf), guessed: !language.structural });
      if (possible.length) kin.push({ declares: idOf(member), targets: possible.map(idOf), guessed: true });
      if (!isOverload && !language.structural) kin.push({ declares: idOf(member), targets: [idOf(first)] });
    }
  }
  return kin;
}

function isStructural({ definition: { type, bases } }: SymbolEntity, { language }: Linker): boolean {
  if (language.structural) return type === "interface";
  return language.name === "python" && Boolean(bases?.some(({ names }) => names.at(-1) === "Protocol"));
}
