import * as z from "zod";
import { defineTool, lazy } from "../../../core/module.ts";
import { fileReader } from "../cells.ts";
import { viewInput } from "./view.ts";

const files = lazy(() => import("../local/open.ts"));
const replies = lazy(() => import("../reply.ts"));

export const documentRead = defineTool({
  name: "document_read",
  description: "Read a local PDF, docx, pptx, odt, epub, HTML or text file as Markdown, with its tables.",
  effect: "read",
  input: z.strictObject({
    path: z.string(),
    mode: z.enum(["main", "full", "raw"]).optional().describe("For HTML, as in webpage_extract"),
    ...viewInput,
  }),
  paged: ["matches"],
  async run(args, call) {
    const document = await (await files()).openFile(args, call);
    return (await replies()).reply(document, args, call.in(fileReader), call.budget);
  },
});
