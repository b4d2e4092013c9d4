import { tmpdir } from "node:os";
import { join } from "node:path";
import fs from "fs-extra";
import { glob, globSync } from "glob";

const cwd = await fs.mkdtemp(join(tmpdir(), "tree-"));
for (const name of ["src/a.ts", "src/deep/b.ts", "src/.hidden.ts"]) await fs.outputFile(join(cwd, name), name);
await fs.outputJson(join(cwd, "src/data.json"), { n: 1 });
await fs.copy(join(cwd, "src"), join(cwd, "copy"));
fs.moveSync(join(cwd, "copy/deep"), join(cwd, "moved"));
console.log(
  (await glob("**/*.ts", { cwd, ignore: "copy/**" })).toSorted(),
  globSync("c*/*.{ts,json}", { cwd, dot: true }).toSorted(),
);
console.log(await fs.readJson(join(cwd, "copy/data.json")));
await fs.remove(cwd);
console.log(await fs.pathExists(cwd));
