// Puts the compiled runtime and library in dist/prebuilt, for each target whose C compiler this machine has.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { prebuiltEntries, HOST, TARGETS } from "../dist/index.js";

// What a compiler in CC makes is used only by builds that name the same one.
delete process.env.CC;

const FOLDER = "dist/prebuilt";
const wanted = new Set();
mkdirSync(FOLDER, { recursive: true });
for (const target of TARGETS) {
  try {
    for (const path of await prebuiltEntries(target)) {
      wanted.add(basename(path));
      copyFileSync(path, join(FOLDER, basename(path)));
    }
  } catch (error) {
    if (target === HOST || error.diagnostic?.id !== "no-c-compiler") throw error;
    console.error(`warning: The package will need a C compiler for ${target}. ${error.diagnostic.message}.`);
  }
}
for (const name of readdirSync(FOLDER)) if (!wanted.has(name)) rmSync(join(FOLDER, name));
