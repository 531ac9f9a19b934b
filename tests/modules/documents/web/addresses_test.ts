// The address rules as pure functions: nothing here opens a connection or looks up a name.
import assert from "node:assert/strict";
import fc from "fast-check";
import { proxyFor } from "../../../../src/modules/documents/web/fetch/route.ts";
import { checkAddresses, checkHost, isPublic } from "../../../../src/modules/documents/web/guard/addresses.ts";
import { parseRules } from "../../../../src/modules/documents/web/guard/rules.ts";

const rules = (given) => parseRules({ onlyHosts: [], allowPrivate: [], trustHosts: [], ...given });
const dotted = (n) => [24, 16, 8, 0].map((shift) => n >>> shift & 255).join(".");
const passes = (check) => {
  try {
    check();
    return true;
  } catch (error) {
    assert.equal(error.code, "permission_denied");
    return false;
  }
};
const hostPasses = (host, given) => passes(() => checkHost(new URL(`http://${host}/`), rules(given)));
const resolvedPasses = (host, addresses, given) =>
  passes(() => checkAddresses(new URL(`https://${host}/`), addresses, rules(given)));

const CLOSED_V4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
  192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24 198.51.100.0/24 203.0.113.0/24
  224.0.0.0/4 240.0.0.0/4 168.63.129.16/32`.split(/\s+/).map((range) => {
  const [address, bits] = range.split("/");
  const min = address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
  return { min, max: min + 2 ** (32 - bits) - 1 };
});

function spellings(n) {
  const bytes = dotted(n).split(".").map(Number);
  const groups = `${(n >>> 16).toString(16)}:${(n & 0xffff).toString(16)}`;
  return [
    dotted(n),
    `${dotted(n)}.`,
    `${n}`,
    `0x${n.toString(16)}`,
    `0${n.toString(8)}`,
    bytes.map((byte) => `0${byte.toString(8)}`).join("."),
    bytes.map((byte) => `0X${byte.toString(16)}`).join("."),
    `${bytes[0]}.${n & 0xffffff}`,
    `${bytes[0]}.${bytes[1]}.${n & 0xffff}`,
    dotted(n).replace(/\d/g, (digit) => `%3${digit}`),
    dotted(n).replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit))).replaceAll(".", "。"),
    `[::ffff:${dotted(n)}]`,
    `[0:0:0:0:0:FFFF:${groups}]`,
    `[64:ff9b::${groups}]`,
    `[2002:${groups}::1]`,
  ];
}

Deno.test("each reserved IPv4 range is closed from end to end and no further, in every spelling", () => {
  const edges = CLOSED_V4.flatMap(({ min, max }) => [min - 1, min, max, max + 1]).filter((n) => n >= 0 && n < 2 ** 32);
  const anywhere = fc.oneof(...[...CLOSED_V4, { min: 0, max: 2 ** 32 - 1 }].map((range) => fc.integer(range)));
  fc.assert(
    fc.property(anywhere, (n) => {
      const closed = CLOSED_V4.some(({ min, max }) => n >= min && n <= max);
      for (const host of spellings(n)) assert.equal(hostPasses(host), !closed, host);
    }),
    { seed: 1, numRuns: 250, examples: edges.map((n) => [n]) },
  );
});

Deno.test("of IPv6 only global unicast is open", () => {
  const closed =
    `:: ::1 0:0:0:0:0:0:0:1 ::7f00:1 ::ffff:0:7f00:1 64:ff9b:1::1 100::1 100:0:0:1::1 2001::1 2001:1::1 2001:2::1
    2001:10::1 2001:20::1 2001:1ff::1 2001:db8::1 3fff::1 3fff:fff::1 5f00::1 4000::1 fc00::1 FD00:ec2::254 fe80::1 febf::1
    fec0::1 ff02::1`.split(/\s+/);
  for (const address of closed) assert.equal(hostPasses(`[${address}]`), false, address);
  for (const address of ["2001:200::1", "2606:4700::1", "2a00::1"]) assert.ok(hostPasses(`[${address}]`), address);
  for (const odd of ["fe80::1%eth0", "", "no address"]) assert.equal(isPublic(odd), false, odd);
});

Deno.test("the range from which proxies answer DNS stays open", () => {
  assert.ok(isPublic("198.18.0.0") && isPublic("198.19.255.255"));
});

Deno.test("one private address among a name's answers closes it", () => {
  assert.ok(resolvedPasses("site.test", ["93.184.216.34", "2606:4700::1"]));
  assert.ok(!resolvedPasses("site.test", ["93.184.216.34", "10.0.0.1"]));
  assert.ok(!resolvedPasses("site.test", ["::ffff:169.254.169.254"]));
});

Deno.test("--allow-private opens just the name, address, port or range given", () => {
  const allowPrivate = ["Wiki.test", "http://build.test:8443/", "10.0.0.1:443", "192.168.0.0/24", "fd00::/8", "::1"];
  const opens = (host, address) => resolvedPasses(host, [address], { allowPrivate });
  assert.ok(opens("wiki.test.:99", "10.9.9.9") && !opens("a.wiki.test", "10.9.9.9"));
  assert.ok(opens("build.test:8443", "10.9.9.9") && !opens("build.test", "10.9.9.9"));
  assert.ok(opens("x.test", "10.0.0.1") && !opens("x.test:444", "10.0.0.1") && !opens("x.test", "10.0.0.2"));
  assert.ok(opens("x.test", "192.168.0.255") && !opens("x.test", "192.168.1.0"));
  assert.ok(opens("x.test", "fd12::1") && opens("x.test", "0::1") && !opens("x.test", "fc00::1"));
});

Deno.test("--only-host closes all else, and opens its hosts even if private", () => {
  const given = { onlyHosts: ["site.test:80", "10.0.0.1"], allowPrivate: ["10.0.0.2"] };
  assert.ok(hostPasses("SITE.test", given) && hostPasses("10.0.0.1:81", given));
  for (const host of ["site.test:81", "www.site.test", "site.test.other.test", "10.0.0.2", "93.184.216.34"]) {
    assert.ok(!hostPasses(host, given), host);
  }
});

Deno.test("a malformed option is refused by name", () => {
  for (
    const text of ["", "*.a.test", ".a.test", "a.test,b.test", "a.test/docs", "a.test:99999", "a.test:", "me@a.test"]
  ) {
    assert.throws(() => rules({ trustHosts: [text] }), /--trust-host takes/, text);
  }
  for (const text of ["10.0.0.0/33", "10/8", "010.0.0.0/8", "fd00::/129", "1.2.3.4.5/8", "cafe/8"]) {
    assert.throws(() => rules({ allowPrivate: [text] }), /--allow-private takes/, text);
  }
  assert.throws(() => rules({ onlyHosts: ["10.0.0.0/8"] }), /--only-host takes/);
});

Deno.test("the proxy variables are read as curl reads them", () => {
  const proxy = (url, env) => proxyFor(new URL(url), (name) => env[name]);
  const env = { https_proxy: "lower.test:1", HTTPS_PROXY: "upper.test:2", ALL_PROXY: "http://all.test:3" };
  assert.equal(proxy("https://a.test", env), "http://lower.test:1/");
  assert.equal(proxy("http://a.test", env), "http://all.test:3/");
  const exempt = { ...env, NO_PROXY: "A.test, .b.test,c.test:8080,::1" };
  for (const host of ["a.test", "www.a.test", "b.test", "c.test:8080", "[::1]"]) {
    assert.equal(proxy(`http://${host}`, exempt), undefined, host);
  }
  for (const host of ["aa.test", "c.test"]) assert.ok(proxy(`http://${host}`, exempt), host);
  assert.throws(() => proxy("http://a.test", { ALL_PROXY: "socks5://p.test" }), { code: "unsupported" });
});
