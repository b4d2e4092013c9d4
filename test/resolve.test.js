import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, execute, ingot, project } from "./support.js";

const says = (text) => `console.log(${JSON.stringify(text)});`;

test("specifiers resolve as under Node and tsx", () => {
  const store = "node_modules/.pnpm/linked@1/node_modules";
  const imports = [
    "dual",
    "dual/parts/a",
    "linked",
    "./stale.js",
    "./folder",
    "./two%20words.js?v=1",
    "#own",
    "@/alias",
  ];
  const folder = project({
    "package.json": '{ "type": "module", "imports": { "#own": { "source": "./own.ts", "default": "./missing.js" } } }',
    "tsconfig.json":
      '{ "extends": "base/tsconfig.json", "compilerOptions": { "paths": { "@/*": ["./folder/*"], }, }, }',
    "node_modules/base/tsconfig.json": '// Shared.\n{ "compilerOptions": { "customConditions": ["source"] } }',
    "main.ts": `${imports.map((name) => `import "${name}";`).join("")} import "./required.cjs";`,
    "required.cjs": 'require("dual");',
    "node_modules/dual/package.json": JSON.stringify({
      exports: { ".": { browser: "./no.js", import: "./esm.mjs", require: "./cjs.js" }, "./parts/*": "./lib/*.js" },
    }),
    "node_modules/dual/esm.mjs": says("import"),
    "node_modules/dual/cjs.js": says("require"),
    "node_modules/dual/lib/a.js": says("pattern"),
    "node_modules/dual/lib/a.ts": says("a package's source"),
    [`${store}/linked/index.js`]: 'require("sibling");',
    [`${store}/sibling/index.js`]: says("sibling"),
    "stale.ts": says("source"),
    "stale.js": says("stale output"),
    "folder/index.ts": says("index"),
    "folder/alias.ts": says("alias"),
    "two words.js": says("url"),
    "own.ts": says("condition"),
  });
  symlinkSync(join(folder, store, "linked"), join(folder, "node_modules/linked"));
  const { stdout } = execute(build(join(folder, "main.ts"), ["--opt=0"]));
  assert.equal(stdout.replaceAll("\n", " "), "import pattern sibling source index url condition alias require ");
});

const FAULTS = [
  ["a misspelt file", { "main.ts": 'import "./hlepers";', "helpers.ts": "" }, /Did you mean ".\/helpers.ts"\?/],
  ["a file named as a package", { "main.ts": 'import "util2";', "util2.ts": "" }, /Did you mean ".\/util2"\?/],
  ["a misspelt package", { "main.ts": 'import "lodsh";', "node_modules/lodash/index.js": "" }, /Did you mean "lodash"/],
  ["a missing package", { "main.ts": 'import "absent";' }, /Is the package installed\?/],
  [
    "a path that is not exported",
    { "main.ts": 'import "a/b.js";', "node_modules/a/package.json": '{ "exports": {} }', "node_modules/a/b.js": "" },
    /is not exported/,
  ],
  ["a broken tsconfig.json", { "main.ts": "", "tsconfig.json": '{ "compilerOptions": }' }, /tsconfig.json.* line 1/],
  ["a missing base", { "main.ts": "", "tsconfig.json": '{ "extends": "./base.json" }' }, /Cannot find ".\/base.json"/],
  ["a parameter decorator", { "main.ts": "class A { m(@d x) {} }" }, /experimentalDecorators/],
];

for (const [name, files, message] of FAULTS) {
  test(`${name} is explained`, () => {
    const { status, stderr } = ingot(["build", "main.ts", "-o", "main"], { cwd: project(files) });
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
