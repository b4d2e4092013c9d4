// A build, from the entry file to the executable.
import { realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { cUtf8 } from "../emit/c-text.ts";
import { writeAtoms } from "../emit/data.ts";
import { emitModules } from "../emit/modules.ts";
import { CUnit, type Instruments } from "../emit/unit.ts";
import type { ModuleIr } from "../ir/module.ts";
import { printGraph } from "../ir/printer.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { PROGRAM_MAIN } from "../lower/program.ts";
import { type Optimized, optimizeProgram } from "../opt/optimize.ts";
import { predict } from "../predict/predict.ts";
import { World } from "../predict/world.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { codeSize } from "./elf.ts";
import { cached, createAtomically, digest } from "./cache.ts";
import { type Library, loadLibrary } from "./library.ts";
import { allFinished } from "./objects.ts";
import { loadProgram, type ProgramOptions } from "./program.ts";
import { FLAGS, LINK_FLAGS, Toolchain } from "./toolchain.ts";

export interface BuildOptions extends ProgramOptions, Instruments {
  readonly disabledPasses?: readonly string[];
  /** Annotations predict nothing. */
  readonly ignoreTypes?: boolean;
  /** "0" makes only generic code; "all" makes a fast version of every function. */
  readonly opt?: "0" | "default" | "all";
  /** Check the IR after every stage. */
  readonly verify?: boolean;
  readonly onProgress?: (message: string) => void;
}

/** A program's own files are edited often, and its packages seldom. */
function packageOf({ source }: ModuleIr): string {
  return /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(source?.path ?? "")?.[0] ?? "";
}

export class Build {
  private constructor(
    private readonly options: BuildOptions,
    private readonly entry: string,
    private readonly toolchain: Toolchain,
    private readonly library: Library,
    private readonly modules: ModuleIr[],
    readonly optimized: Optimized | undefined,
  ) {}

  /** Runs the stages up to IR. */
  static async start(options: BuildOptions): Promise<Build> {
    const program = loadProgram(options);
    const toolchain = new Toolchain();
    const library = await loadLibrary(toolchain, () =>
      options.onProgress?.("Compiling the runtime and the standard library, once for this machine"),
    );
    const modules = program.lower(library);
    if (options.verify) for (const func of modules.flatMap((module) => module.funcs)) verifyGraph(func.name, func);
    const { opt, ignoreTypes = false, disabledPasses, verify } = options;
    const flow = opt === "0" ? undefined : predict(new World(modules, library), ignoreTypes);
    const optimized = flow && optimizeProgram(flow, { everything: opt === "all", disabledPasses, verify });
    return new Build(options, program.entry, toolchain, library, modules, optimized);
  }

  printIr(): string {
    const generic = this.modules.flatMap((module) => module.funcs.map((func) => printGraph(func.name, func)));
    const fast = this.optimized?.graphs.map((graph) => printGraph(graph.title, graph)) ?? [];
    return [...generic, ...fast].join("\n");
  }

  printC(): string {
    return this.emit().join("\n");
  }

  /** Links in the cache, and returns the path. */
  async cachedExecutable(): Promise<string> {
    const objects = await this.compile();
    return cached("executables", digest(...objects), (path) => this.link(objects, path));
  }

  async writeExecutable(output: string): Promise<void> {
    const path = resolve(output);
    const refuse = (reason: string): BuildError =>
      new BuildError("bad-output", `Cannot write ${displayPath(path)}: ${reason}`);
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) throw refuse("its folder does not exist");
    if (existing && !existing.isFile()) throw refuse("it is not a regular file");
    if (existing && this.modules.some(({ source }) => source?.path === realpathSync(path)))
      throw refuse("it is a source file of the program");
    const objects = await this.compile();
    await createAtomically(path, (temporary) => this.link(objects, temporary));
  }

  private emit(): CUnit[] {
    const plan = new ProgramPlan(new Set(this.modules.flatMap((module) => module.funcs)), this.optimized);
    const units = emitModules(this.modules, plan, packageOf, this.options);
    const tables = new CUnit("compact");
    const atoms = new Set(units.flatMap((unit) => [...unit.atoms]).filter((atom) => !this.library.atoms.has(atom)));
    writeAtoms(tables, "program_atoms", atoms);
    tables.add(`const Value program_main = ${tables.constant({ cell: "closure", name: PROGRAM_MAIN })};`);
    tables.add(`const char program_path[] = ${cUtf8(this.entry)};`);
    return [...units, tables];
  }

  private async compile(): Promise<string[]> {
    const flagsOf = (unit: CUnit): string[] => FLAGS[this.options.opt === "0" ? "quick" : unit.speed];
    // Fast units take longest, so they start first.
    const units = this.emit().toSorted((a, b) => Number(b.speed === "fast") - Number(a.speed === "fast"));
    const objects = await allFinished(
      units.map((unit) => this.library.compiler.compile(unit.toString(), flagsOf(unit))),
    );
    if (this.options.stats) objects.push(await this.compileStatsSetUp(units, objects));
    return [...objects, this.library.object];
  }

  private compileStatsSetUp(units: readonly CUnit[], objects: readonly string[]): Promise<string> {
    const sizeOf = (speed: CUnit["speed"]): number =>
      objects.reduce((size, object, index) => size + (units[index].speed === speed ? codeSize(object) : 0), 0);
    const unit = new CUnit("compact");
    unit.add(`const uint64_t program_code_sizes[] = {${sizeOf("fast")}, ${sizeOf("compact")}};`);
    unit.add("__attribute__((constructor)) static void set_up(void) { rt_report_stats_at_exit(); }");
    return this.library.compiler.compile(unit.toString(), FLAGS.quick);
  }

  private link(objects: readonly string[], output: string): Promise<void> {
    return this.toolchain.run([...objects, ...LINK_FLAGS, "-o", output]);
  }
}
