import type { Context } from "../../../core/context.ts";
import type { SignArguments } from "./input.ts";
import { signRequest } from "./sign.ts";

export const sign = (_: Context, args: SignArguments) => signRequest(args, (name) => Deno.env.get(name));
