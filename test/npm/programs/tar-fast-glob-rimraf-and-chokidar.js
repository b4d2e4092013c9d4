import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { watch } from "chokidar";
import fastGlob from "fast-glob";
import { rimraf } from "rimraf";
import * as tar from "tar";

mkdirSync("tree/deep", { recursive: true });
mkdirSync("copy");
writeFileSync("tree/a.txt", "a".repeat(70_000));
writeFileSync("tree/deep/é.md", "text");
symlinkSync("a.txt", "tree/link.txt");

await tar.create({ gzip: true, file: "tree.tgz" }, ["tree"]);
await tar.extract({ file: "tree.tgz", cwd: "copy" });
console.log((await fastGlob("copy/**/*.{txt,md}")).sort(), readFileSync("copy/tree/link.txt").length);

const watcher = watch("copy", { ignoreInitial: true });
await once(watcher, "ready");
writeFileSync("copy/tree/deep/new.md", "");
console.log((await once(watcher, "add"))[0]);
await watcher.close();

await rimraf(["tree", "copy", "tree.tgz"]);
console.log(existsSync("copy"));
