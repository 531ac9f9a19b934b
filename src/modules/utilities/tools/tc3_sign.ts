import { defineTool } from "../../../core/module.ts";
import { signer } from "../cells.ts";
import { input } from "../tencent/input.ts";

export const tc3Sign = defineTool({
  name: "tc3_sign",
  description: "Sign a Tencent Cloud API request (default: sms SendSms). Gives the headers, url and body to send " +
    "unchanged. Omit both keys to use the operator's.",
  effect: "read",
  whole: true,
  input,
  run: (args, call) => call.in(signer).sign(args),
});
