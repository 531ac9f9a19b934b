export type Metadata = Record<string, unknown>;

export interface Node {
  id: string;
  type: string;
  name: string;
  metadata?: Metadata;
}

export interface EdgeKey {
  from: string;
  to: string;
  relationship: string;
}

export interface Edge extends EdgeKey {
  metadata?: Metadata;
}

export interface Note {
  noteId: number;
  note: string;
  createdAt: string;
}

export const DIRECTIONS = ["outgoing", "incoming", "both"] as const;
export type Direction = typeof DIRECTIONS[number];

/** Which edges a walk may follow. */
export interface Way {
  direction?: Direction;
  relationship?: string;
}

export interface Graph {
  nodes: Node[];
  edges: Edge[];
}
