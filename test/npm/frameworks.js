// Builds the programs in frameworks/, which put large tools and frameworks to work, and compares what they print with
// the .out files that were recorded from Node. Arguments are as for run.js.
import { join } from "node:path";
import { HERE, installPackages, testPrograms } from "./packages.js";

const FRAMEWORKS = join(HERE, "frameworks");

installPackages(FRAMEWORKS);
testPrograms(FRAMEWORKS);
