import { defineModule } from "../../../core/module.ts";
import { fileReader, textWorker } from "../cells.ts";
import { textChunk } from "../tools/text_chunk.ts";

export default defineModule({ name: "text", cells: [fileReader, textWorker], tools: [textChunk] });
