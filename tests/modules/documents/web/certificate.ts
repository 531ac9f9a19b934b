// Makes a certificate for localhost, so that the tests need neither openssl nor a stored key.
const hex = (text) => [...Uint8Array.fromHex(text)];
const ascii = (text) => [...new TextEncoder().encode(text)];
const pem = (label, bytes) => `-----BEGIN ${label}-----\n${new Uint8Array(bytes).toBase64()}\n-----END ${label}-----\n`;

/** One DER value. */
function der(tag, ...parts) {
  const body = parts.flat(), size = body.length;
  return [tag, ...size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255], ...body];
}

export async function selfSigned() {
  const { publicKey, privateKey } = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]);
  const sequence = (...parts) => der(0x30, ...parts);
  const ed25519 = sequence(hex("06032b6570"));
  const name = sequence(der(0x31, sequence(hex("0603550403"), der(0x0c, ascii("localhost")))));
  const validity = sequence(der(0x17, ascii("200101000000Z")), der(0x17, ascii("491231000000Z")));
  const altName = der(0xa3, sequence(sequence(hex("0603551d11"), der(0x04, sequence(der(0x82, ascii("localhost")))))));
  const subjectKey = [...new Uint8Array(await crypto.subtle.exportKey("spki", publicKey))];
  const signed = sequence(hex("a003020102"), hex("020101"), ed25519, name, validity, name, subjectKey, altName);
  const signature = new Uint8Array(await crypto.subtle.sign("Ed25519", privateKey, new Uint8Array(signed)));
  return {
    cert: pem("CERTIFICATE", sequence(signed, ed25519, der(0x03, [0, ...signature]))),
    key: pem("PRIVATE KEY", await crypto.subtle.exportKey("pkcs8", privateKey)),
  };
}
