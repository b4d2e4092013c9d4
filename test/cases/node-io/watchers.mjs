// Watchers share one notifier, and do not disturb one another.
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";

const root = fs.mkdtempSync(`${tmpdir()}/watchers-`);
process.chdir(root);
const heardOf = (watcher, wanted) => new Promise((resolve) => watcher.on("change", (_, name) => `${name}` === wanted && resolve(name)));

const [first, second] = [fs.watch("."), fs.watch(root, "buffer")];
first.close();
fs.writeFileSync("note", "");
console.log(await heardOf(second, "note"));
second.close();
await once(second, "close");

const picky = fs.watch(".", { ignore: ["*.log", /^tmp/, (name) => name === "x"] });
for (const name of ["a.log", "tmp1", "x", "kept"]) fs.writeFileSync(name, "");
console.log(await once(picky, "change"));
picky.close();

fs.mkdirSync("old/inner", { recursive: true });
const tree = fs.watch(".", { recursive: true });
fs.renameSync("old", "new");
await heardOf(tree, "new");
fs.writeFileSync("new/inner/file", "");
console.log(await heardOf(tree, "new/inner/file"));
tree.close();

const controller = new AbortController();
setImmediate(() => fs.writeFileSync("later", ""));
try {
  for await (const { filename } of fs.promises.watch(".", { signal: controller.signal })) {
    console.log(filename);
    controller.abort();
  }
} catch (error) {
  console.log(error.name);
}

for (const attempt of [() => fs.watch("absent"), () => fs.watch(".", { ignore: 1 })]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.filename);
  }
}
// This one must not keep the program alive.
fs.watch(".", { persistent: false });
fs.rmSync(root, { recursive: true });
