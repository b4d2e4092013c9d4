// The runtime as one object, which is all that a build needs a C compiler for. The package carries it compiled.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { findImports, type Imports } from "../link/imports.ts";
import { readSource } from "../modules/parse.ts";
import { cached, digest, type Entry, isPrebuilt } from "./cache.ts";
import { runtimeFlags } from "./flags.ts";
import { filesUnder, RUNTIME } from "./installation.ts";
import { ObjectCompiler } from "./objects.ts";
import type { Platform } from "./platform.ts";
import { usesMusl } from "./targets.ts";

export class Runtime {
  private readonly name: string;

  constructor(
    private readonly platform: Platform,
    /** Of its source. */
    version: string,
    private readonly headers: ReadonlyMap<string, string>,
  ) {
    this.name = digest(version, platform.identity);
  }

  get isPrebuilt(): boolean {
    return isPrebuilt(`${this.name}.runtime`);
  }

  /** `onStep` is called only if it has to be compiled. */
  object(onStep?: (done: number, total: number) => void): Promise<Entry> {
    return cached("libraries", `${this.name}.runtime`, async () => {
      const { toolchain, processor } = this.platform;
      const flagsFor = (path: string): string[] => runtimeFlags(relative(RUNTIME, path), processor);
      const files = filesUnder(RUNTIME, /\.c$/).map((path) => ({ ...readSource(path), flags: flagsFor(path) }));
      const objects = await new ObjectCompiler(toolchain, this.headers).compileAll(files, onStep);
      // The compiler's own library has the wide divisions.
      const helpers = this.platform.isCustom ? [] : ["-lgcc"];
      return toolchain.run(["-r", "-nostdlib", ...objects.map(({ path }) => path), ...helpers]);
    });
  }

  importsEntry(): Promise<Entry> {
    return cached("libraries", `${this.name}.imports`, async () => {
      const { system, toolchain } = this.platform;
      // musl's loader is the whole of its library.
      const pathOf = (name: string): string =>
        usesMusl(system) ? system.loader : toolchain.ask(`-print-file-name=${name}`);
      const libraries = new Map(system.libraries.map((name) => [name, readFileSync(pathOf(name))]));
      return Buffer.from(JSON.stringify(findImports((await this.object()).contents, libraries)));
    });
  }

  async imports(): Promise<Imports> {
    return JSON.parse((await this.importsEntry()).contents.toString()) as Imports;
  }
}
