// A build, from the entry file to the executable.
import { setImmediate } from "node:timers/promises";
import { warnOfUnembeddedFiles } from "../check/nearby-files.ts";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { cUtf8 } from "../emit/c-text.ts";
import { writeAtoms } from "../emit/data.ts";
import { emitModules } from "../emit/modules.ts";
import { emitRegExpLiterals } from "../emit/regexp/literals.ts";
import { CUnit, type Instruments } from "../emit/unit.ts";
import { X86_64 } from "../emit/x64/elf.ts";
import { ProgramAssembler } from "../emit/x64/program.ts";
import { printGraph } from "../ir/printer.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { type LoweredModule, PROGRAM_MAIN } from "../lower/program.ts";
import { type Optimized, optimizeProgram } from "../opt/optimize.ts";
import type { PassChecks } from "../opt/passes.ts";
import type { Options } from "../options.ts";
import { predict } from "../predict/predict.ts";
import { World } from "../predict/world.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { loadProfile } from "../profile/load.ts";
import { Recording } from "../profile/recording.ts";
import { formatReport, type ReportFormat } from "../report/formats.ts";
import { buildReport } from "../report/report.ts";
import { cached, digest } from "./cache.ts";
import { definitions } from "./define.ts";
import { codeSize, machineOf } from "./elf.ts";
import { type EmbeddedFile, embeddedTable, readEmbedded } from "./embed.ts";
import { trimCache } from "./eviction.ts";
import { FLAGS, NATIVE_CPU } from "./flags.ts";
import { STDLIB } from "./installation.ts";
import { type Library, loadLibrary } from "./library.ts";
import { packageOf } from "./manifest.ts";
import { type CFile, ObjectCompiler } from "./objects.ts";
import { prepareOutput } from "./output.ts";
import { loadProgram, type Suite } from "./program.ts";
import { describeNeed, findUsedLibraries, linkLibraries, type UsedLibraries } from "./system-libraries.ts";
import { Toolchain } from "./toolchain.ts";

/** With what is for testing the compiler. */
export interface BuildOptions extends Options, Instruments, PassChecks {
  readonly suite?: Suite;
  readonly disabledPasses?: readonly string[];
  /** Annotations predict nothing. */
  readonly ignoreTypes?: boolean;
  /** The executable records its run, for `ingot profile`. */
  readonly records?: boolean;
  /** For the program's own C. They come last, so they override the usual ones. */
  readonly cFlags?: readonly string[];
}

interface Inputs {
  readonly entry: string;
  readonly sources: readonly string[];
  readonly modules: LoweredModule[];
  readonly embedded: readonly EmbeddedFile[];
  readonly library: Library;
  readonly libraryObject: string;
  readonly systemLibraries: UsedLibraries;
  readonly toolchain: Toolchain;
}

const ATOM_LIST = "program_atoms";
const LIBRARY_TASK = "Compiling the runtime and the standard library, once for this machine";

/** A program's own files are edited often, and its packages seldom. */
function groupOf({ name, path }: LoweredModule): string {
  return name.startsWith("stdlib_") ? "stdlib" : packageOf(path);
}

export class Build {
  private constructor(
    private readonly options: BuildOptions,
    private readonly inputs: Inputs,
    readonly optimized: Optimized | undefined,
    readonly recording: Recording | undefined,
  ) {}

  /** Runs the stages up to IR. */
  static async start(options: BuildOptions): Promise<Build> {
    const program = loadProgram({ ...options, prelude: definitions(options.define) });
    const embedded = readEmbedded(options.embed);
    const toolchain = new Toolchain(options);
    const onStep = (done: number, total: number): void => options.onProgress?.({ task: LIBRARY_TASK, done, total });
    const library = await loadLibrary(() => onStep(0, 1));
    const modules = program.lower(library);
    if (options.onWarning) warnOfUnembeddedFiles(program.loader.modules, embedded, options.onWarning);
    const libraryObject = await library.object(toolchain, onStep);

    const world = new World(modules, library);
    const recording = options.records ? new Recording(world, program.entry) : undefined;
    if (options.verify) for (const func of modules.flatMap((module) => module.funcs)) verifyGraph(func.name, func);
    const { opt, ignoreTypes = false, disabledPasses, verify, afterPass } = options;
    const observations =
      options.profile === undefined ? undefined : loadProfile(options.profile, world, program.entry, options.onWarning);
    const flow = opt === "0" || recording ? undefined : predict(world, ignoreTypes, observations);
    const optimized = flow && optimizeProgram(flow, { everything: opt === "all", disabledPasses, verify, afterPass });
    const files = [...program.loader.modules.flatMap(({ ownPath, source }) => (ownPath ? [] : source)), ...embedded];
    const sources = files.map(({ path }) => path);
    const systemLibraries = findUsedLibraries(program.loader.modules);
    const { entry } = program;
    const inputs = { entry, sources, modules, embedded, library, libraryObject, systemLibraries, toolchain };
    return new Build(options, inputs, optimized, recording);
  }

  /** The paths of the embedded files, and of the modules but for ingot's own. */
  get sources(): readonly string[] {
    return this.inputs.sources;
  }

  /** The system libraries that the executable may open, each with its package and its purpose. */
  get needs(): readonly string[] {
    return this.options.static ? [] : Array.from(this.inputs.systemLibraries.keys(), describeNeed);
  }

  printIr(): string {
    const generic = this.inputs.modules.flatMap((module) => module.funcs.map((func) => printGraph(func.name, func)));
    const fast = this.optimized?.graphs.map((graph) => printGraph(graph.title, graph)) ?? [];
    return [...generic, ...fast].join("\n");
  }

  printC(): string {
    return this.emitC(this.plan(), false).join("\n");
  }

  /** On the program's own files, without its packages. */
  optReport(format: ReportFormat): string {
    if (!this.optimized) throw new BuildError("usage", "--opt-report has nothing to say with --opt=0");
    const report = buildReport(this.optimized, ({ path }) => !path.startsWith(STDLIB) && !packageOf(path));
    return formatReport(report, format);
  }

  /** Links in the cache, and returns the path. */
  async cachedExecutable(): Promise<string> {
    const args = await this.linkArguments();
    const { toolchain } = this.inputs;
    return (await cached("executables", digest(toolchain.identityWith(args)), () => toolchain.run(args))).path;
  }

  async writeExecutable(output: string): Promise<void> {
    const write = prepareOutput(output, this.sources, true);
    write(await this.inputs.toolchain.run(await this.linkArguments()));
  }

  private plan(): ProgramPlan {
    return new ProgramPlan(new Set(this.inputs.modules.flatMap((module) => module.funcs)), this.optimized);
  }

  private atomsOf(units: readonly CUnit[]): Set<string> {
    return new Set(units.flatMap((unit) => [...unit.atoms]).filter((atom) => !this.inputs.library.atoms.has(atom)));
  }

  private emitC(plan: ProgramPlan, assembles: boolean): CUnit[] {
    const { entry, modules } = this.inputs;
    const units = emitModules(modules, plan, groupOf, { ...this.options, assembles, editedGroup: "" });
    const tables = new CUnit("compact");
    if (!assembles) writeAtoms(tables, ATOM_LIST, this.atomsOf(units));
    tables.add(`const Value program_main = ${tables.constant({ cell: "closure", name: PROGRAM_MAIN })};`);
    tables.add(`const char program_path[] = ${cUtf8(entry)};`);
    return [
      ...units,
      ...emitRegExpLiterals(this.optimized),
      tables,
      ...(this.recording ? [this.recording.tables()] : []),
    ];
  }

  /** Returns the paths of the objects that hold all that `units` leave out. */
  private async assemble(plan: ProgramPlan, units: readonly CUnit[], compiler: ObjectCompiler): Promise<string[]> {
    const { modules } = this.inputs;
    const funcs = new Map(modules.flatMap((module) => module.funcs.map((func) => [func.name, func] as const)));
    const assembler = new ProgramAssembler(plan, funcs);
    for (const module of modules) {
      // C compilers that are running meanwhile are followed by the next ones.
      await setImmediate();
      assembler.addModule(module, groupOf(module) && "packages");
    }
    const objects = assembler.finish(ATOM_LIST, () => this.atomsOf([...units, ...assembler.supportUnits]));
    const support = assembler.supportUnits.filter((unit) => !unit.isEmpty).map((unit) => this.fileOf(unit));
    const entries = await Promise.all(objects.map((object) => cached("objects", `${digest(object)}.o`, () => object)));
    return [...entries.map(({ path }) => path), ...(await compiler.compileAll(support))];
  }

  private fileOf(unit: CUnit): CFile {
    const { opt, cpu, debug, cFlags = [] } = this.options;
    const native = unit.speed === "fast" && cpu === "native";
    const flags = [
      ...FLAGS[opt === "0" ? "quick" : unit.speed],
      ...(native ? [NATIVE_CPU] : []),
      ...(debug ? ["-g"] : []),
      ...cFlags,
    ];
    return { text: unit.toString(), flags };
  }

  private async compile(): Promise<string[]> {
    const { toolchain, library, libraryObject, embedded } = this.inputs;
    const { debug, stats, pie, onProgress } = this.options;
    // Line tables and counters are the C emitter's, and assembled code has absolute addresses.
    const assembles = !debug && !stats && !pie && machineOf(libraryObject) === X86_64;
    const plan = this.plan();
    const compiler = new ObjectCompiler(toolchain, library.headers);
    // Those that take longest start first.
    const weight = ({ speed, size }: CUnit): number => (speed === "fast" ? 5 * size : size);
    const units = this.emitC(plan, assembles).toSorted((a, b) => weight(b) - weight(a));
    const files = units.map((unit) => this.fileOf(unit));
    if (embedded.length > 0) files.push({ text: embeddedTable(embedded), flags: FLAGS.quick });
    const compiling = compiler.compileAll(files, (done, total) => onProgress?.({ task: "Compiling", done, total }));
    const assembling = assembles ? this.assemble(plan, units, compiler) : [];
    // A failure of one leaves no compiler of the other running.
    await Promise.allSettled([compiling, assembling]);
    const objects = [...(await compiling), ...(await assembling)];
    return stats ? [...objects, await compiler.compile(statsSetUp(units, objects))] : objects;
  }

  private async linkArguments(): Promise<string[]> {
    const { toolchain, library, libraryObject, systemLibraries } = this.inputs;
    const objects = [...(await this.compile()), libraryObject];
    const { source, linkFlags } = linkLibraries(systemLibraries, toolchain, this.options);
    if (source)
      objects.push(await new ObjectCompiler(toolchain, library.headers).compile({ text: source, flags: FLAGS.quick }));
    trimCache();
    const { debug, keepSymbols, static: isStatic } = this.options;
    return [...objects, ...linkFlags, ...toolchain.linkFlags(isStatic), ...(debug || keepSymbols ? [] : ["-s"])];
  }
}

function statsSetUp(units: readonly CUnit[], objects: readonly string[]): CFile {
  const sizeOf = (speed: CUnit["speed"]): number =>
    units.reduce((size, unit, index) => size + (unit.speed === speed ? codeSize(objects[index]) : 0), 0);
  const unit = new CUnit("compact");
  unit.add(`const uint64_t program_code_sizes[] = {${sizeOf("fast")}, ${sizeOf("compact")}};`);
  unit.add("__attribute__((constructor)) static void set_up(void) { rt_report_stats_at_exit(); }");
  return { text: unit.toString(), flags: FLAGS.quick };
}
