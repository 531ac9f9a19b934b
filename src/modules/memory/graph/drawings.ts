// Writes a graph as DOT or Mermaid. Whatever a name holds, it stays text inside its label.
import type { Graph, Metadata } from "./types.ts";

/** Graphviz refuses a quoted string of more than 16 KB, but joins several with a plus. */
const DOT_PIECE = /.{1,2000}/gsu;
const DOT_ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;" };

/**
 * Mermaid reads much inside a quoted label: HTML, Markdown, icons, formulas, comments, even `direction LR`. So this
 * matches all but letters, digits and a few harmless marks in harmless places.
 */
const MERMAID_UNSAFE =
  /[^\p{L}\p{M}\p{N} .,/()_\n-]|(?<![\p{L}\p{N}])[_-]|_(?![\p{L}\p{N}])|(?<=direction|^ *\d+[.)]|^) /gmu;

export function toDot(graph: Graph): string {
  const { nodes, edges } = labelled(graph);
  return [
    "digraph {",
    "  rankdir=LR;",
    "  node [shape=box];",
    ...nodes.map(({ id, label }) => `  ${id} [label=${dotString(label)}];`),
    ...edges.map(({ from, to, label }) => `  ${from} -> ${to} [label=${dotString(label)}];`),
    "}\n",
  ].join("\n");
}

export function toMermaid(graph: Graph): string {
  const { nodes, edges } = labelled(graph);
  return [
    "flowchart LR",
    ...nodes.map(({ id, label }) => `  ${id}[${mermaidString(label)}]`),
    ...edges.map(({ from, to, label }) => `  ${from} -->|${mermaidString(label)}| ${to}`),
  ].join("\n") + "\n";
}

interface Labelled {
  nodes: { id: string; label: string }[];
  edges: { from: string; to: string; label: string }[];
}

/** Ids become n0, n1 and so on, which are safe in both formats. Nodes that share a name show their real ids too. */
function labelled({ nodes, edges }: Graph): Labelled {
  const ids = new Map(nodes.map(({ id }, place) => [id, `n${place}`]));
  const byName = Map.groupBy(nodes, ({ name }) => name);
  return {
    nodes: nodes.map(({ id, name, metadata }) => {
      const isAmbiguous = name !== id && (!name.trim() || byName.get(name)!.length > 1);
      return { id: ids.get(id)!, label: labelOf(isAmbiguous ? `${name}\n${id}` : name, metadata) };
    }),
    edges: edges.map(({ from, to, relationship, metadata }) => ({
      from: ids.get(from)!,
      to: ids.get(to)!,
      label: labelOf(relationship, metadata),
    })),
  };
}

function labelOf(title: string, metadata: Metadata = {}): string {
  const facts = Object.entries(metadata).map(([key, value]) =>
    `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`
  );
  // Other control characters cannot be drawn, and would make an SVG ill-formed.
  return [title, ...facts].join("\n").replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n]/gu, " ").toWellFormed();
}

function dotString(text: string): string {
  const pieces = text.match(DOT_PIECE) ?? [""];
  return pieces.map((piece) => `"${piece.replace(/[\\"\n&]/g, (mark) => DOT_ESCAPES[mark])}"`).join(" + ");
}

function mermaidString(text: string): string {
  return `"${text.replace(MERMAID_UNSAFE, (mark) => `#${mark.codePointAt(0)};`).replaceAll("\n", "<br>")}"`;
}
