// Reads test262's files, and decides which of them count toward the conformance figure.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const FEATURES_OUT_OF_SCOPE = ["cross-realm", "tail-call-optimization", "IsHTMLDDA"];
const FRONT_MATTER = /\/\*---[\s\S]*?---\*\//;
const EVALUATES_TEXT = /\beval\b|\bevalScript\b|\b(Async)?(Generator)?Function\s*(\(|\.call\(|\.apply\()/;
const INCLUDES_THAT_EVALUATE_TEXT = ["resizableArrayBufferUtils.js", "wellKnownIntrinsicObjects.js"];

/** A YAML list, in brackets or with an item on each line. */
function listIn(frontMatter, key) {
  const match = new RegExp(`^\\s*${key}:\\s*(?:\\[([^\\]]*)\\]|\\n((?:\\s*- .*\\n)+))`, "m").exec(frontMatter);
  const items = match?.[1]?.split(",") ?? match?.[2].split(/^\s*- /m) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

export class Suite {
  constructor(root) {
    this.root = root;
    const [proposals] = readFileSync(join(root, "features.txt"), "utf8").split("## Standard language features");
    this.excludedFeatures = new Set([...FEATURES_OUT_OF_SCOPE, ...proposals.replace(/#.*/g, "").split(/\s+/)]);
  }

  /** The tests at or under `path`. All paths are relative to the root. */
  list(path) {
    if (!statSync(join(this.root, path)).isDirectory()) return [path];
    return readdirSync(join(this.root, path), { recursive: true })
      .filter((name) => name.endsWith(".js") && !name.includes("_FIXTURE"))
      .map((name) => join(path, name));
  }

  read(path) {
    const text = readFileSync(join(this.root, path), "utf8");
    const [frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
    const code = text.replace(FRONT_MATTER, "");
    const includes = listIn(frontMatter, "includes");
    const field = (key) => new RegExp(`^\\s+${key}: (\\w+)`, "m").exec(frontMatter)?.[1];
    return {
      path,
      code,
      includes,
      flags: listIn(frontMatter, "flags"),
      negative: /^negative:/m.test(frontMatter) ? { phase: field("phase"), type: field("type") } : undefined,
      // As under Node, every thread may block.
      inScope:
        !listIn(frontMatter, "flags").includes("CanBlockIsFalse") &&
        !listIn(frontMatter, "features").some((feature) => this.excludedFeatures.has(feature)),
      evaluatesText:
        includes.some((name) => INCLUDES_THAT_EVALUATE_TEXT.includes(name)) ||
        EVALUATES_TEXT.test(code.replace(/^\s*\/\/.*$/gm, "")),
    };
  }
}
