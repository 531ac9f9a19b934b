import type { PromptMessages } from "../core/module.ts";
import type { Block } from "../core/result.ts";

/** Plain text stands for a user's message, or for a text block. */
export function toMessages(messages: PromptMessages): { role: string; content: Block }[] {
  if (typeof messages === "string") return toMessages([{ role: "user", content: messages }]);
  return messages.map(({ role, content }) => ({
    role,
    content: typeof content === "string" ? { type: "text", text: content } : content,
  }));
}
