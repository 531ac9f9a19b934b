import * as z from "zod";

export const symbolInput = z.string().min(1).max(4096);
