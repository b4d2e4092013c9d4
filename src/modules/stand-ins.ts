// What Node's modules have and ingot's lack is listed in stdlib/node/missing.json, which scripts/node-gaps.js writes.
// Each such export becomes a function that throws an error naming it. They are added to a module as it is loaded whole,
// so a program that imports past a table by name gets none.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Source } from "../diagnostics/diagnostic.ts";
import { readSource } from "./parse.ts";

export class StandIns {
  private readonly folder: string;
  /** By module: paths from its default export, such as "Socket.prototype.bind". */
  private readonly missing: ReadonlyMap<string, string[]>;

  constructor(root: string) {
    this.folder = join(root, "stdlib", "node");
    const lists: Record<string, string> = JSON.parse(readFileSync(join(this.folder, "missing.json"), "utf8"));
    this.missing = new Map(Object.entries(lists).map(([name, list]) => [name, list.split(" ").filter(Boolean)]));
  }

  /** The name, without "node:", of the module that a file would hold. */
  moduleAt(path: string): string | undefined {
    const name = path.slice(this.folder.length + 1, -".ts".length);
    return path.startsWith(this.folder) && this.missing.has(name) ? name : undefined;
  }

  pathsOf(module: string): readonly string[] {
    return this.missing.get(module) ?? [];
  }

  exportsOf(module: string): string[] {
    return this.pathsOf(module).filter((path) => !path.includes("."));
  }

  /** A module of which ingot has nothing needs no file. */
  read(path: string): Source {
    const module = this.moduleAt(path);
    if (module === undefined || this.pathsOf(module).length === 0) return readSource(path);
    const names = this.exportsOf(module).filter((name) => name !== "default");
    const empty = this.pathsOf(module).includes("default") ? `standIn("node:${module}")` : "{}";
    const lines = [
      existsSync(path) ? readSource(path).text : `export default ${empty};`,
      `import ownDefault from "./${basename(path)}";`,
      `import { addStandIns, unimplemented as standIn } from ${JSON.stringify(join(this.folder, "internal/stand-ins.ts"))};`,
      `addStandIns(ownDefault, "${module}", "${this.pathsOf(module)
        .filter((each) => each !== "default")
        .join(" ")}");`,
      `const { ${names.map((name) => `${name}: ${name}StandIn`)} } = ownDefault;`,
      `export { ${names.map((name) => `${name}StandIn as ${name}`)} };`,
    ];
    return { path, text: lines.join("\n") };
  }
}
