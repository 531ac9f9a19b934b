import assert from "node:assert/strict";
import { join, posix, win32 } from "node:path";
import { isFitRoot, namesBelow, windowsTrap } from "../../src/sandbox/path_rules.ts";
import { createPaths } from "../../src/sandbox/paths.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { runCli, scratch } from "../support/holdall.ts";

Deno.test("only a folder that someone chose becomes the default root", () => {
  const unix = { home: "/home/ann", temp: "/scratch" };
  const unfit = "/ /home /home/ann /tmp /scratch /etc/x /usr/bin /var/lib/x /home/ann/.config/x /home/ann/Library/x";
  for (const folder of unfit.split(" ")) assert.equal(isFitRoot(posix, folder, unix), false, folder);
  for (const folder of ["/home/ann/work", "/tmp/x", "/srv/data", "/home/ann/work/.hidden", "/var/www/site"]) {
    assert.equal(isFitRoot(posix, folder, unix), true, folder);
  }
  const windows = { home: "C:\\Users\\Ann" };
  for (const folder of ["D:\\", "c:\\users\\ann", "C:\\Windows\\System32", "C:\\Users\\Ann\\AppData\\Local\\x"]) {
    assert.equal(isFitRoot(win32, folder, windows), false, folder);
  }
  assert.equal(isFitRoot(win32, "C:\\Users\\Ann\\Documents", windows), true);
});

Deno.test("Windows paths ignore case, and its special names are refused", () => {
  assert.deepEqual(namesBelow(win32, "C:\\Data", "c:\\DATA\\a.db"), ["a.db"]);
  for (const path of ["D:\\Data\\a.db", "C:\\Data2\\a.db", "\\\\server\\share\\a.db"]) {
    assert.equal(namesBelow(win32, "C:\\Data", path), undefined);
  }
  for (const path of ["NUL", "a\\con.db", "a.db:hidden", "\\\\?\\C:\\a", "//./pipe/x", ".env.", "COM1 .txt"]) {
    assert.ok(windowsTrap(path), path);
  }
  assert.equal(windowsTrap("C:\\data\\..\\console.db"), undefined);
});

Deno.test("paths are judged as typed and again by real path", () => {
  using place = scratch({
    "dangling": { symlink: "../nowhere/x" },
    "loop": { symlink: "loop" },
    "../door": { symlink: "root" },
    "../back": { symlink: "root" },
    ".ssh/named.db": "",
  });
  const { root, folder } = place;
  const paths = createPaths(createPolicy({
    root: [join(folder, "door")],
    writable: [join(root, ".ssh/named.db")],
    dataDir: join(root, "state"),
  }));
  assert.equal(paths.read(join(folder, "door/new/a.db")), join(root, "new/a.db"));
  assert.equal(paths.read("..x"), join(root, "..x"));
  assert.equal(paths.write(".ssh/named.db"), join(root, ".ssh/named.db"));
  for (const path of ["dangling", "../back/a", ".ENV.local", "a/b.PEM", ".git/config", ".ssh/other", "state/x"]) {
    assert.throws(() => paths.read(path), { code: "permission_denied" }, path);
  }
  assert.throws(() => paths.write("a.db"), { code: "permission_denied" });
  for (const path of ["loop", "a\0b", ""]) assert.throws(() => paths.read(path), { code: "invalid_input" });
});

Deno.test("started in the home folder, file tools say how to set a root", async () => {
  using place = scratch();
  const env = { ...place.env, HOME: place.root, USERPROFILE: place.root };
  const { stdout } = await runCli(["call", "sqlite_list_tables", "dbPath=a.db"], { ...place, env });
  assert.match(JSON.parse(stdout).hint, /--root/);
});
