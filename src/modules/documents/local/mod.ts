import { defineModule } from "../../../core/module.ts";
import { fileReader } from "../cells.ts";
import { documentRead } from "../tools/document_read.ts";

export default defineModule({ name: "document", cells: [fileReader], tools: [documentRead] });
