// ingot as a user installs it: `npm run test:install`. It fetches packages and compiles the library from an empty
// cache, so `npm test` leaves it out. The git URL gives what is committed.
import assert from "node:assert/strict";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { execute, project, ROOT, scratchFolder } from "./support.js";

const NOBODY = 65534;
/** Nothing is read-only to root. */
const USER = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

function succeed(command, args, options) {
  const { status, stdout, stderr } = execute(command, args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

function tarball() {
  const folder = scratchFolder();
  succeed("npm", ["pack", "--pack-destination", folder], { cwd: ROOT });
  return join(folder, readdirSync(folder)[0]);
}

for (const [title, source, needsCCompiler] of [
  ["a tarball", tarball, false],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`, true],
]) {
  test(`installed from ${title} into a read-only folder, it compiles the examples`, (t) => {
    const cwd = project({ "package.json": '{ "private": true, "type": "module" }', "words.txt": "to be or not to be" });
    succeed("npm", ["install", "--no-audit", "--no-fund", source()], { cwd });
    succeed("chmod", ["-R", "a+rX,a-w", "node_modules"], { cwd });
    t.after(() => succeed("chmod", ["-R", "u+w", "node_modules"], { cwd }));
    chmodSync(cwd, 0o777);
    chmodSync(dirname(cwd), statSync(dirname(cwd)).mode | 0o011);

    const asUser = { ...USER, cwd, env: { INGOT_CACHE: join(cwd, "cache") } };
    assert.notEqual(execute("touch", ["node_modules/ingot/written"], asUser).status, 0);
    if (!needsCCompiler) {
      asUser.env.PATH = join(cwd, "only-node");
      mkdirSync(asUser.env.PATH);
      symlinkSync(process.execPath, join(asUser.env.PATH, "node"));
      assert.match(succeed("node_modules/.bin/ingot", ["doctor"], asUser), /^ok +runtime/m);
    }
    for (const name of ["primes", "word-count"]) {
      copyFileSync(join(ROOT, "examples", `${name}.ts`), join(cwd, `${name}.ts`));
      succeed("node_modules/.bin/ingot", ["build", `${name}.ts`], asUser);
    }
    assert.equal(succeed("./primes", ["1000"], asUser), "There are 168 primes below 1000.\n");
    assert.equal(succeed("./word-count", ["--top", "2", "words.txt"], asUser), "      2 to\n      2 be\n");
  });
}
