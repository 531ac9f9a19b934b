// React sends a slow section after the page, hidden, with a script that moves it to its place. This makes that move.
import type { DefaultTreeAdapterTypes as Parsed } from "parse5";

/** $RC and $RR name the place and then the section, and $RS the other way round. */
const MOVE = /\$R([CRS])\("([^"]+)","([^"]+)"/g;

export function placeStreamedSections(root: Parsed.ParentNode, source: string): void {
  const moves = [...source.matchAll(MOVE)], byId = new Map<string, Parsed.Element>();
  for (const open = moves.length ? [root] : []; open.length;) {
    for (const node of open.pop()!.childNodes) {
      if (!("tagName" in node)) continue;
      byId.set(node.attrs.find(({ name }) => name === "id")?.value ?? "", node);
      open.push(node);
    }
  }
  for (const [, kind, ...ids] of moves) {
    const [place, section] = (kind === "S" ? ids.reverse() : ids).map((id) => byId.get(id));
    const parent = place?.parentNode, at = parent?.childNodes.indexOf(place!) ?? -1;
    if (!parent || !section || at < 0 || place.tagName !== "template") continue;
    const moved = section.childNodes.splice(0), siblings = parent.childNodes;
    for (const node of moved) node.parentNode = parent;
    parent.childNodes = [
      ...siblings.slice(0, at),
      ...moved,
      ...siblings.slice(kind === "S" ? at + 1 : endOfFallback(siblings, at)),
    ];
  }
}

/** What shows meanwhile runs to the comment that closes the boundary. */
function endOfFallback(siblings: Parsed.ChildNode[], start: number): number {
  for (let at = start, depth = 1; at < siblings.length; at++) {
    const node = siblings[at];
    if ("data" in node && !(depth += node.data === "/$" ? -1 : 1)) return at;
  }
  return start + 1;
}
