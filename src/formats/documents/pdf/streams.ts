// PDFium reads a packed stream as far as it can, and does not say that it broke off. The stream's checksum does.
import { Buffer } from "node:buffer";
import { inflateRawSync, inflateSync } from "node:zlib";

/** Pictures, fonts, colour profiles, attachments and the file's own index draw no words. */
const WORDLESS = /\/Subtype\s*\/(?!Form)|\/Length1|\/N\s+\d|\/Type\s*\/(XRef|EmbeddedFile)|\/(Function|Shading)Type/;
const PACKED = /\/Filter\s*\[?\s*(\/ASCII85Decode\s*)?\/FlateDecode/;
const LIMITS = { maxOutputLength: 16 << 20 };

/** An encrypted stream counts as broken too. */
export function hasBrokenStream(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let from = 0, at; (at = file.indexOf("stream", from)) >= 0;) {
    const before = file.subarray(from, at), head = before.toString("latin1", before.lastIndexOf("obj") + 1);
    from = at + "stream".length;
    if (!head.trimEnd().endsWith(">>")) continue;
    const end = file.indexOf("endstream", from), [isPacked, isSpelt] = PACKED.exec(head) ?? [];
    if (end < 0) return true;
    const data = file.subarray(from + /^ *\r?\n?/.exec(file.toString("latin1", from, from + 8))![0].length, end);
    if (isPacked && !WORDLESS.test(head) && !inflates(isSpelt ? fromAscii85(data) : data)) return true;
    from = end + "endstream".length;
  }
  return false;
}

function inflates(data: Uint8Array): boolean {
  const faultOf = (inflate: () => unknown) => {
    try {
      inflate();
    } catch (error) {
      return (error as { code?: string }).code;
    }
  };
  let fault = data.length > 2 ? faultOf(() => inflateSync(data, LIMITS)) : undefined;
  // Some programs leave the checksum out.
  if (fault === "Z_BUF_ERROR") fault = faultOf(() => inflateRawSync(data.subarray(2), LIMITS));
  return !fault?.startsWith("Z_");
}

function fromAscii85(data: Buffer): Uint8Array {
  const digits = data.toString("latin1").replace(/~[^]*|\s/g, "").replaceAll("z", "!!!!!");
  const padded = `${digits}uuuu`, bytes = Buffer.alloc(Math.ceil(digits.length / 5) * 4);
  for (let group = 0; group * 5 < digits.length; group++) {
    let value = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) value = value * 85 + padded.charCodeAt(at) - 33;
    bytes.writeUInt32BE(value >>> 0, group * 4);
  }
  return bytes.subarray(0, Math.floor(digits.length * 4 / 5));
}
