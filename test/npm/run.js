// Builds the programs in cases/ and programs/ against the packages that package.json pins, and compares what they
// print with the .out files beside them, which were recorded from Node. A case runs in its own folder, and a program
// in an empty one. Arguments that start with "-" go to `ingot build`, and the others name what to run.
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { casesIn, checkCase } from "../case-files.js";
import { build } from "../support.js";
import { flags, HERE, installPackages, isWanted, testPrograms } from "./packages.js";

installPackages();

for (const entry of casesIn("../npm/cases")) {
  const name = basename(dirname(entry));
  if (isWanted(name)) test(name, () => void checkCase(entry, build(entry, flags)));
}

testPrograms(join(HERE, "programs"));
