import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { section } from "./section.js";

await section("@babel/core and @babel/preset-env", async () => {
  const [{ default: babel }, { default: env }] = [await import("@babel/core"), await import("@babel/preset-env")];
  const source =
    "export const total = (items) => items?.reduce((sum, { price = 0, ...rest }) => sum + price ** 2, 0) ?? `none`;";
  const options = {
    presets: [[env, { targets: { chrome: 50 } }]],
    configFile: false,
    babelrc: false,
    browserslistConfigFile: false,
  };
  console.log((await babel.transformAsync(source, options)).code);
});

await section("less", async () => {
  const { default: less } = await import("less");
  console.log(
    (
      await less.render(
        "@c: #336699; .m(@w) when (@w > 1) { width: (@w * 2px) } a { .m(4); &:hover { color: darken(@c, 10%) } }",
      )
    ).css,
  );
});

await section("clean-css", async () => {
  const { default: CleanCSS } = await import("clean-css");
  console.log(
    new CleanCSS({ level: 2 }).minify("a { margin: 0px 0px; color: #ff0000 } b { color: red; margin: 0 } /* gone */")
      .styles,
  );
});

await section("autoprefixer", async () => {
  const [{ default: postcss }, { default: autoprefixer }] = [await import("postcss"), await import("autoprefixer")];
  const plugin = autoprefixer({ overrideBrowserslist: ["safari 9", "ie 10"] });
  console.log((await postcss([plugin]).process("a { display: flex; user-select: none }", { from: undefined })).css);
});

await section("html-minifier-terser", async () => {
  const { minify } = await import("html-minifier-terser");
  const page =
    '<p  class="a" > one\n two </p><!-- gone --><script> let long = 1 + 2; alert( long ) </script><style> p { color : #ffffff } </style>';
  console.log(await minify(page, { collapseWhitespace: true, removeComments: true, minifyJS: true, minifyCSS: true }));
});

await section("cosmiconfig", async () => {
  const { cosmiconfig } = await import("cosmiconfig");
  writeFileSync(".demorc.yaml", "rules:\n  - one\n  - two\n");
  writeFileSync("other.config.mjs", "export default { answer: 6 * 7 };");
  console.log((await cosmiconfig("demo").search()).config, (await cosmiconfig("other").search()).config);
});

await section("webpack and memfs", async () => {
  const [{ default: webpack }, { memfs }] = [await import("webpack"), await import("memfs")];
  mkdirSync("src");
  writeFileSync(
    "src/index.js",
    'import { twice } from "./math.js"; import data from "./data.json"; console.log("bundled", twice(data.n));',
  );
  writeFileSync("src/math.js", "export const twice = (n) => 2 * n; export const unused = 1;");
  writeFileSync("src/data.json", '{ "n": 21 }');
  const { fs } = memfs();
  const compiler = webpack({
    mode: "production",
    context: resolve(),
    optimization: { minimize: false },
    output: { path: "/out" },
  });
  compiler.outputFileSystem = fs;
  const stats = await new Promise((done, fail) =>
    compiler.run((error, result) => (error ? fail(error) : done(result))),
  );
  console.log(stats.compilation.errors, fs.readdirSync("/out"), fs.readFileSync("/out/main.js", "utf8"));
});
