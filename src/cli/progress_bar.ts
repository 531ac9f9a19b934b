import type { Progress } from "../core/channel.ts";
import { printable } from "./printable.ts";

const WIDTH = 24;

/** One line on stderr that redraws itself. It shows nothing unless stderr is a terminal. */
export class ProgressBar {
  #shown = false;

  show({ progress, total, message = "" }: Progress): void {
    if (!Deno.stderr.isTerminal()) return;
    const share = total ? Math.max(0, Math.min(1, progress / total)) : undefined;
    const bar = share === undefined
      ? String(progress)
      : `${"█".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(share * 100)}%`;
    this.#draw(`${bar} ${printable(message).replace(/\s+/g, " ").slice(0, 48)}`);
    this.#shown = true;
  }

  clear(): void {
    if (this.#shown) this.#draw("");
  }

  #draw(text: string): void {
    Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${text}`));
  }
}
