import { defineModule } from "../../../core/module.ts";
import { textChunk } from "./tools/text_chunk.ts";

export default defineModule({ name: "text", needs: { read: true }, tools: [textChunk] });
