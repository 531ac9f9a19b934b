// Which file a Java class is.
import type { Entity, Project, Resolver } from "../../link/entities.ts";

export const classTag = (inPackage: string | undefined, name: string) =>
  `java ${inPackage ? `${inPackage}.` : ""}${name}`;

/** Every dotted prefix is a package until a class is found in it. */
function inPackage(name: string | undefined, member: string, project: Project): Entity[] {
  const classes = project.tagged(classTag(name, member));
  return classes.length ? classes : [{ kind: "package", name: name ? `${name}.${member}` : member }];
}

export const resolver: Resolver = {
  locate: () => ({ kind: "package", name: "" }),
  inside: (holder, name, project) => holder.kind === "package" ? inPackage(holder.name, name, project) : [],
  around: (file, name, project) => project.tagged(classTag(project.outline(file).package, name)),
  unknown: (name) => ({ kind: "package", name }),
};
