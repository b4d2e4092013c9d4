// What Node's modules have and ingot's lack is listed in stdlib/node/missing.json, which scripts/node-gaps.js writes.
// Each such export becomes a function that throws an error naming it. They are added to a module as it is loaded whole,
// so a program that imports past a table by name gets none.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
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

  get modules(): string[] {
    return [...this.missing.keys()];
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
    if (module === undefined) return readSource(path);
    const paths = this.pathsOf(module).filter((each) => each !== "default");
    const names = this.exportsOf(module).filter((name) => name !== "default");
    const helpers = JSON.stringify(join(this.folder, "internal/stand-ins.ts"));
    const empty = this.pathsOf(module).includes("default") ? `unimplemented("node:${module}")` : "{}";
    const own = existsSync(path)
      ? readSource(path).text
      : `import { unimplemented } from ${helpers}; export default ${empty};`;
    const added = `
      import ownDefault from "node:${module}";
      import { addStandIns as addMissing } from ${helpers};
      addMissing(ownDefault, "${module}", "${paths.join(" ")}");
      const { ${names.map((name) => `${name}: ${name}StandIn`)} } = ownDefault;
      export { ${names.map((name) => `${name}StandIn as ${name}`)} };`;
    return { path, text: paths.length > 0 ? own + added : own };
  }
}
