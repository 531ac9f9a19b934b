/** What search finds. The index holds each kind's place here, so the order is part of the schema. */
export const KINDS = ["recall", "node", "note"] as const;
export type Kind = typeof KINDS[number];
