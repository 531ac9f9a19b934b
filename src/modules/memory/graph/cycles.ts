// Cycles and depth in the graph of imports. Nothing here recurses, since a chain may be longer than the stack.

/** For each node, numbered from 0, the nodes that it leads to. */
export type Links = number[][];

/** Finding the depth of a tangled graph takes a search from every node. Past this many steps it stops, and says so. */
const MOST_STEPS = 300_000_000;

/** The groups in which each node leads to every other, each after those that it leads to (Tarjan's algorithm). */
export function stronglyConnected(links: Links): number[][] {
  const groups: number[][] = [];
  const [lowest, nextLink] = [new Int32Array(links.length), new Int32Array(links.length)];
  /** A node's place in `open`, counted from 1: 0 before its visit, and past all places once it is in a group. */
  const place = new Int32Array(links.length);
  const open: number[] = [];
  for (let root = 0; root < links.length; root++) {
    for (const path = place[root] ? [] : [root]; path.length;) {
      const node = path.at(-1)!;
      if (!place[node]) place[node] = lowest[node] = open.push(node);
      const next = links[node][nextLink[node]];
      if (next === undefined) {
        path.pop();
        if (lowest[node] < place[node]) continue;
        groups.push(open.splice(place[node] - 1));
        for (const member of groups.at(-1)!) place[member] = lowest[member] = links.length + 1;
      } else if (!place[next]) path.push(next);
      else {
        lowest[node] = Math.min(lowest[node], lowest[next]);
        nextLink[node]++;
      }
    }
  }
  return groups;
}

/** The longest of all shortest paths. */
export function depthOf(links: Links, groups: number[][], mostSteps = MOST_STEPS): { depth: number; exact: boolean } {
  // No path from a node is longer than one that passes every member of each group on its way.
  const bounds = new Int32Array(links.length).fill(-1);
  for (const group of groups) {
    let beyond = 0;
    for (const node of group) for (const next of links[node]) beyond = Math.max(beyond, bounds[next] + 1);
    for (const node of group) bounds[node] = group.length - 1 + beyond;
  }
  const [seenFrom, distance, queue] = [0, 1, 2].map(() => new Int32Array(links.length).fill(-1));
  let [depth, steps] = [0, 0];
  for (const start of [...links.keys()].sort((a, b) => bounds[b] - bounds[a])) {
    if (bounds[start] <= depth) break;
    if (steps > mostSteps) return { depth, exact: false };
    [queue[0], seenFrom[start], distance[start]] = [start, start, 0];
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      depth = Math.max(depth, distance[node]);
      steps += links[node].length;
      for (const next of links[node]) {
        if (seenFrom[next] === start) continue;
        seenFrom[next] = start;
        distance[next] = distance[node] + 1;
        queue[tail++] = next;
      }
    }
  }
  return { depth, exact: true };
}

/** A shortest loop through `start` inside its group, in the order of its links. Empty if there is none. */
export function loopThrough(links: Links, start: number, group: number[]): number[] {
  const members = new Set(group);
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const next of links[node]) {
      // A file that imports itself should not hide the larger loop that it is part of.
      if (next === start && (node !== start || group.length === 1)) {
        const loop = [];
        for (let at: number | undefined = node; at !== undefined; at = cameFrom.get(at)) loop.push(at);
        return loop.reverse();
      }
      if (members.has(next) && !cameFrom.has(next)) cameFrom.set(next, node);
    }
  }
  return [];
}
