import assert from "node:assert/strict";
import fc from "fast-check";
import { parseAddress } from "../../src/core/database_url.ts";
import { fuzzing } from "../support/fuzz.ts";

Deno.test("a database's URL verifies TLS by default, but on loopback", () => {
  const cases = {
    "postgres://u@db.example.com/shop": ["db.example.com", 5432, "verify-full"],
    "postgresql://u@10.0.0.5:6432/shop": ["10.0.0.5", 6432, "verify-full"],
    "postgres://u@127.0.0.1.example.com/shop": ["127.0.0.1.example.com", 5432, "verify-full"],
    "postgres://u@localhost/shop": ["localhost", 5432, "prefer"],
    "postgres://u@localhost/shop?sslrootcert=ca.pem": ["localhost", 5432, "verify-full"],
    "mariadb://u@[::1]/shop": ["::1", 3306, "prefer"],
    "mysql://u@db.example.com/shop?ssl-mode=REQUIRED": ["db.example.com", 3306, "require"],
    "mysql://u@db.example.com/shop?sslmode=require&sslrootcert=ca.pem": ["db.example.com", 3306, "verify-ca"],
    "trino://u@trino.example.com/hive/sales": ["trino.example.com", 443, "verify-full"],
    "trino://u@trino.example.com?sslmode=disable": ["trino.example.com", 8080, "disable"],
  };
  for (const [url, expected] of Object.entries(cases)) {
    const { host, port, sslmode } = parseAddress(url);
    assert.deepEqual([host, port, sslmode], expected, url);
  }
});

Deno.test("a password is read whether it is escaped or not, and never moves the host", () => {
  const passwords = fc.string({ unit: fc.constantFrom(..."a1@/:?#&= é"), minLength: 1 });
  fc.assert(
    fc.property(passwords, fc.boolean(), (given, escapes) => {
      const { user, password, host, path } = parseAddress(
        `postgres://me@corp:${escapes ? encodeURIComponent(given) : given}@db.example.com:5432/shop?sslmode=require`,
      );
      assert.deepEqual([user, password, host, path], ["me@corp", given, "db.example.com", ["shop"]]);
    }),
    fuzzing(300),
  );
});

Deno.test("a bad URL is refused without being quoted", () => {
  const urls = [
    ...[
      "oracle://u:s3cret@h/d",
      "postgres://u:s3cret/d",
      "postgres://u:s3cret@h:99999/d",
      "u:s3cret@h",
      "mysql://h/s3cret",
    ],
    ...["postgres://u@h/d?s3cret=1", "postgres://u@h/d?sslmode=s3cret", "postgres://u:s3cret@a,b/d"],
    "postgres://u@h:5432/d?sslrootcert=/home/me@s3cret/ca.pem&sslcert=a",
  ];
  for (const url of urls) {
    assert.throws(
      () => parseAddress(url),
      (error) => error.name === "StartupError" && !error.message.includes("s3cret"),
      url,
    );
  }
});

Deno.test("an @ in a parameter's value does not move the host", () => {
  const { host, user, password } = parseAddress("postgres://db.example.com:5432/shop?user=me@corp&password=a@b");
  assert.deepEqual([host, user, password], ["db.example.com", "me@corp", "a@b"]);
  assert.equal(parseAddress("postgres://u:p@db/shop?sslrootcert=/home/me@corp/ca.pem").host, "db");
});
