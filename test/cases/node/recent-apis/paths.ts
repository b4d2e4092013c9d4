import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { show } from "./show.ts";

using folder = fs.mkdtempDisposableSync(path.join(tmpdir(), "glob-"));
process.chdir(folder.path);
for (const file of ["a/x.js", "a/y.ts", "a/b/z.js", "a/b/c/w.md", "a/.h/q.js", "top.js"]) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${file}\nsecond\n`);
}
for (const pattern of ["**/*.js", "a/**", "a/.*", "a/{x,y}.*", "./a/!(x).*", "a/[xy].?s", "a/b/../*.js", "none/*"])
  console.log(pattern, fs.globSync(pattern).sort().join(" "));

const { win32 } = path;
for (const each of ["C:\\a\\..\\b\\", "c:a/b", "//server/share/x/../y", "\\a", "a\\\\b.c.d", "C:", "..\\x"]) {
  const whole = win32.resolve("C:\\k", each);
  console.log(win32.normalize(each), win32.isAbsolute(each), whole, win32.relative("C:\\a\\b", whole));
  console.log(Object.values(win32.parse(each)).join("|"), win32.join(each, "..", "z"));
}

await show(
  () => fs.globSync("**/*.js", { cwd: "a", exclude: ["b/**"] }),
  () => Array.fromAsync(fs.promises.glob("a/b/*.js")),
  () => [["a/b.js", "**/*.js"], [".a", "*"], ["a", "a/**"], ["ab", "+(a|b)"], ["a2", "a{1..3}"]].map(([text, pattern]) => path.matchesGlob(text, pattern)),
  async () => {
    await using handle = await fs.promises.open("top.js");
    return await Array.fromAsync(handle.readLines());
  },
  async () => {
    setImmediate(() => fs.writeFileSync("a/new", ""));
    for await (const change of fs.promises.watch("a")) return change;
  },
  () => {
    fs.writeFileSync(".env", '# note\nA=1 # one\nexport B = "two\\nlines"\nC=\'x=y\'\nHOME=kept out\n');
    process.env.HOME = "/home";
    process.loadEnvFile();
    return ["A", "B", "C", "HOME"].map((name) => process.env[name]);
  },
);
