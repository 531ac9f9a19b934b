// What the server says of itself, for the SDK and for the shortcut that answers before the SDK has loaded.

export const CAPABILITIES = { tools: {}, resources: { subscribe: true }, prompts: {}, completions: {}, logging: {} };

/** Those that open with `initialize`. The SDK answers for any other. */
export const EARLIER_REVISIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
