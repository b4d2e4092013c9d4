// A build, from the entry file to the executable.
import { certainGaps } from "../check/check.ts";
import { warnOfUnembeddedFiles } from "../check/nearby-files.ts";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath, locate } from "../diagnostics/format.ts";
import { writeTable } from "../emit/data.ts";
import { ObjectUnit } from "../emit/object-unit.ts";
import type { Instruments } from "../emit/unit.ts";
import { printGraph } from "../ir/printer.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { Image } from "../lir/image.ts";
import type { Effort, Target } from "../lir/lir.ts";
import { printProcedure } from "../lir/printer.ts";
import type { ReachedUse } from "../lower/dynamic.ts";
import { type LoweredModule, PROGRAM_MAIN } from "../lower/program.ts";
import type { Optimized } from "../opt/optimize.ts";
import type { PassChecks } from "../opt/passes.ts";
import type { Options } from "../options.ts";
import { predict } from "../predict/predict.ts";
import { World } from "../predict/world.ts";
import { loadProfile } from "../profile/load.ts";
import { Recording } from "../profile/recording.ts";
import { formatReport, type ReportFormat } from "../report/formats.ts";
import { buildReport } from "../report/report.ts";
import { CTarget } from "../target/c/target.ts";
import { type Addons, findAddons, writeAddons } from "./addons.ts";
import { startC, startObject } from "./backends.ts";
import { cached } from "./cache.ts";
import { CARRIED_PACKAGES, type CarriedCompiler, loadCompiler } from "./compiler.ts";
import { definitions } from "./define.ts";
import { type EmbeddedFile, readEmbedded, writeEmbeddedFiles } from "./embed.ts";
import { trimCache } from "./eviction.ts";
import { FLAGS, NATIVE_CPU } from "./flags.ts";
import { STDLIB } from "./installation.ts";
import { type Library, type LibraryObject, loadLibrary } from "./library.ts";
import { type Linking, prepareLinking } from "./linking.ts";
import { type LocaleBundles, selectLocaleData, writeLocaleData } from "./locale-data.ts";
import { packageOf } from "../modules/tsconfig.ts";
import { prepareOutput } from "./output.ts";
import { type CompiledPart, optimizeParts, type Part, type Parts } from "./parts.ts";
import { Platform } from "./platform.ts";
import { type KeptProgram, type LoadedProgram, loadProgram, type Suite } from "./program.ts";
import { describeNeed, findUsedLibraries, type UsedLibraries, writeRootCertificates } from "./system-libraries.ts";
import { Timings } from "./timings.ts";
import { type CompiledWasm, compileVisibleWasm, writeWasm } from "./wasm.ts";

/** With what is for testing the compiler. */
export interface BuildOptions extends Options, Instruments, PassChecks {
  readonly suite?: Suite;
  /** The executable stays in the cache, and is run where it was built. */
  readonly runsInPlace?: boolean;
  readonly disabledPasses?: readonly string[];
  /** Annotations predict nothing. */
  readonly ignoreTypes?: boolean;
  /** The executable records its run, for `ingot profile`. */
  readonly records?: boolean;
  /** Later builds may take what it borrows as it is. See rebuilds.ts. */
  readonly keepsBorrowed?: boolean;
  /** For the program's own C. They come last, so they override the usual ones. */
  readonly cFlags?: readonly string[];
}

/** What a build with `keepsBorrowed` leaves for the next. */
export interface KeptBuild {
  readonly program: KeptProgram;
  readonly library: Library;
  readonly compilerName: string | undefined;
  readonly world: World;
  readonly code: CompiledPart;
}

/** The program needs other code of what it borrows than was kept. */
export class OutOfDate extends Error {}

interface Inputs {
  readonly program: LoadedProgram;
  readonly kept: KeptBuild | undefined;
  readonly sources: readonly string[];
  readonly modules: LoweredModule[];
  readonly embedded: readonly EmbeddedFile[];
  readonly localeData: LocaleBundles;
  readonly addons: Addons;
  readonly wasm: readonly CompiledWasm[];
  readonly library: Library;
  readonly libraryObject: LibraryObject;
  readonly compiler: CarriedCompiler | undefined;
  readonly dynamicUse: ReachedUse | undefined;
  readonly systemLibraries: UsedLibraries;
  readonly platform: Platform;
}

const LIBRARY_TASK = "Compiling the runtime and the standard library, once for this machine";
const COMPILER_TASK = "Compiling the compiler that executables carry, once for this machine";

/** What the borrowed part's code depends on, apart from the program. Undefined for a build that does not keep it. */
function settingOf(options: BuildOptions, library: LibraryObject, compiler?: CarriedCompiler): string | undefined {
  const { backend, profile, records, debug, stats, failGuards, verify, afterPass, suite } = options;
  if (backend === "cc" || profile || records || debug || stats || failGuards || verify || afterPass || suite)
    return undefined;
  const { opt, source, disabledPasses, ignoreTypes, keepsBorrowed } = options;
  return JSON.stringify([library.name, compiler?.name, opt, source, disabledPasses, ignoreTypes, keepsBorrowed]);
}

export class Build {
  /** Of the parts that have been compiled. */
  private readonly codeBytes: Record<Effort, number> = { fast: 0, compact: 0 };
  /** There once a build with `keepsBorrowed` has been compiled, if what it borrows can be kept. */
  kept: KeptBuild | undefined = undefined;

  private constructor(
    private readonly options: BuildOptions,
    private readonly inputs: Inputs,
    private readonly parts: Parts,
    readonly recording: Recording | undefined,
    readonly timings: Timings,
  ) {}

  /** Runs the stages up to IR. With `kept`, it compiles only the program's own files, or throws `OutOfDate`. */
  static async start(options: BuildOptions, kept?: KeptBuild): Promise<Build> {
    const timings = new Timings();
    timings.finish("start");
    const program = loadProgram({ ...options, prelude: definitions(options.define) }, kept?.program);
    const embedded = readEmbedded(options.embed);
    timings.finish("load");
    const platform = new Platform(options);
    const addons = findAddons(program.loader, program.entry, platform.system, options);
    const onStep = (done: number, total: number): void => options.onProgress?.({ task: LIBRARY_TASK, done, total });
    const library = kept?.library ?? (await loadLibrary(() => onStep(0, 1)));
    timings.finish("library");
    const { modules: all, carriesCompiler, loadsModules, dynamicUse } = program.lower(library);
    const modules = kept ? all.filter(({ isBorrowed }) => !isBorrowed) : all;
    if (options.onWarning) warnOfUnembeddedFiles(program.loader.modules, embedded, options.onWarning);
    if (options.onWarning)
      for (const gap of certainGaps(program.loader, program.entry, options)) options.onWarning(gap);
    timings.finish("lower");
    const libraryObject = await library.object(platform, onStep);
    const onWork = (): void => options.onProgress?.({ task: COMPILER_TASK, done: 0, total: 1 });
    const compiler = carriesCompiler ? await loadCompiler(library, libraryObject, platform, onWork) : undefined;
    timings.finish("library");

    const borrowsTheSame = all.length - modules.length === kept?.world.modules.length && kept.program.isIntact();
    if (kept && (!borrowsTheSame || compiler?.name !== kept.compilerName)) throw new OutOfDate();
    const world = new World(modules, library, kept?.world);
    const recording = options.records ? new Recording(world, program.entry) : undefined;
    if (options.verify) for (const func of modules.flatMap((module) => module.funcs)) verifyGraph(func.name, func);
    const { opt, ignoreTypes = false, disabledPasses, verify, afterPass, onWarning } = options;
    const observations =
      options.profile === undefined ? undefined : loadProfile(options.profile, world, program.entry, options.onWarning);
    const flow = opt === "0" || recording ? undefined : predict(world, ignoreTypes, observations);
    timings.finish("predict");
    const optOptions = { everything: opt === "all", disabledPasses, verify, afterPass, onWarning };
    const setting = settingOf(options, libraryObject, compiler);
    const parts = optimizeParts(modules, world, flow, optOptions, setting, Boolean(options.keepsBorrowed && setting));
    timings.finish("optimize");
    const files = [...program.loader.modules.flatMap(({ ownPath, source }) => (ownPath ? [] : source)), ...embedded];
    const sources = files.map(({ path }) => path);
    const systemLibraries = findUsedLibraries(program.loader.modules);
    const localeData = selectLocaleData(
      [...program.loader.modules, ...program.loader.scripts],
      options.locales,
      loadsModules,
    );
    const wasm = await compileVisibleWasm(program.loader.modules, embedded, platform.processor);
    const inputs = {
      program,
      kept,
      sources,
      modules,
      embedded,
      localeData,
      addons,
      wasm,
      library,
      libraryObject,
      compiler,
      dynamicUse,
      systemLibraries,
      platform,
    };
    return new Build(options, inputs, parts, recording, timings);
  }

  /** Of both parts. */
  get optimized(): Optimized | undefined {
    const [own, borrowed] = [this.parts.own.optimize(), this.parts.borrowed?.optimize()];
    if (!own || !borrowed) return own;
    return { ...own, funcs: new Set([...own.funcs, ...borrowed.funcs]), graphs: [...own.graphs, ...borrowed.graphs] };
  }

  /** Whether the code of the packages and Node's modules comes from an earlier build. */
  get reusesCode(): boolean {
    return (this.inputs.kept ?? this.parts.stored?.found) !== undefined;
  }

  /** The paths of the embedded files, and of the modules but for ingot's own. */
  get sources(): readonly string[] {
    return this.inputs.sources;
  }

  get hasLocaleData(): boolean {
    return this.inputs.localeData.size > 0;
  }

  /** The system libraries that the executable may open, each with its package and its purpose. */
  get needs(): readonly string[] {
    return this.options.static ? [] : Array.from(this.inputs.systemLibraries.keys(), describeNeed);
  }

  /** Why the executable carries the compiler, if it does. */
  get compilerReason(): string | undefined {
    const { compiler, dynamicUse } = this.inputs;
    if (!compiler) return undefined;
    if (!dynamicUse) return "--eval asks for it";
    const { source, span, need } = dynamicUse;
    const { line, column } = locate(source, span.start);
    return `${displayPath(source.path)}:${line}:${column} may ${need === "loads" ? "load a module" : "evaluate text"} at run time`;
  }

  /** The names of the packages that come with the compiler. */
  get carriedPackages(): readonly string[] {
    return this.inputs.compiler ? CARRIED_PACKAGES : [];
  }

  printIr(): string {
    const generic = this.inputs.modules.flatMap((module) => module.funcs.map((func) => printGraph(func.name, func)));
    const fast = this.optimized?.graphs.map((graph) => printGraph(graph.title, graph)) ?? [];
    return [...generic, ...fast].join("\n");
  }

  printLir(): string {
    const texts: string[] = [];
    this.writeAll(() => ({ add: (procedure) => texts.push(printProcedure(procedure)) }));
    return texts.join("\n");
  }

  printC(): string {
    const files = this.writeAll((image) => new CTarget(image)).flatMap((target) => target.toFiles());
    return files.map(({ text }) => text).join("\n");
  }

  optReport(format: ReportFormat, coversPackages = false): string {
    const { optimized } = this;
    if (!optimized) throw new BuildError("usage", "--opt-report has nothing to say with --opt=0");
    const report = buildReport(
      optimized,
      ({ path }) => !path.startsWith(STDLIB) && (coversPackages || !packageOf(path)),
    );
    return formatReport(report, format);
  }

  /** Links in the cache, and returns the path. */
  async cachedExecutable(): Promise<string> {
    const { key, run } = await this.prepareLinking();
    return (await cached("executables", key(), run)).path;
  }

  async writeExecutable(output: string): Promise<void> {
    const write = prepareOutput(output, this.sources, true);
    write(await (await this.prepareLinking()).run());
    this.timings.finish("link");
  }

  /** Writes each part for a target of its own, and gives those. */
  private writeAll<Each extends Target>(newTarget: (image: Image) => Each): Each[] {
    const { own, borrowed } = this.parts;
    let atoms: readonly string[] = [];
    return [...(borrowed ? [borrowed] : []), own].map((part) => {
      const image = new Image(part.name, this.inputs.platform.isPositionIndependent);
      const target = newTarget(image);
      atoms = this.write(part, new ObjectUnit(image, target, this.options), atoms);
      return target;
    });
  }

  /** Returns the atoms that the part names. It defines those that are neither the library's nor `earlierAtoms`. */
  private write(part: Part, unit: ObjectUnit, earlierAtoms: readonly string[]): string[] {
    const { libraryObject, compiler } = this.inputs;
    part.write(unit);
    if (part === this.parts.own) this.writeTables(unit);
    unit.writeAtoms(`${part.name}_atoms`, new Set([...(compiler ?? libraryObject).atoms, ...earlierAtoms]));
    return [...unit.atoms.keys()];
  }

  private writeTables(unit: ObjectUnit): void {
    const { program, embedded } = this.inputs;
    const { failGuards } = this.options;
    this.recording?.writeTables(unit);
    writeEmbeddedFiles(unit, embedded);
    writeLocaleData(unit, this.inputs.localeData);
    writeAddons(unit, this.inputs.addons);
    writeWasm(unit, this.inputs.wasm);
    writeRootCertificates(unit, this.inputs.systemLibraries);
    writeTable(unit, "program_main", [unit.constant({ cell: "closure", name: PROGRAM_MAIN })]);
    writeTable(unit, "program_path", [unit.bytes(program.entry)]);
    if (failGuards) writeTable(unit, "program_failure_period", [failGuards]);
  }

  private flagsFor(effort: Effort): string[] {
    const { opt, cpu, debug, cFlags = [] } = this.options;
    const native = effort === "fast" && cpu === "native";
    return [
      ...FLAGS[opt === "0" ? "quick" : effort],
      ...(native ? [NATIVE_CPU] : []),
      ...(debug ? ["-g"] : []),
      ...cFlags,
    ];
  }

  private async compilePart(part: Part, earlierAtoms: readonly string[] = []): Promise<CompiledPart> {
    const { backend, stats, onProgress } = this.options;
    const start = backend === "cc" ? startC : startObject;
    const { unit, codeBytes, finish } = start(part.name, this.inputs.platform, this.options);
    const atoms = this.write(part, unit, earlierAtoms);
    const sizes = this.codeBytes;
    for (const effort of ["fast", "compact"] as const) sizes[effort] += codeBytes[effort];
    if (stats && part === this.parts.own) writeTable(unit, "program_code_sizes", [sizes.fast, sizes.compact]);
    this.timings.finish("generate");
    const objects = await finish(
      (effort) => this.flagsFor(effort),
      (done, total) => onProgress?.({ task: "Compiling", done, total }),
    );
    this.timings.finish(backend === "cc" ? "compile C" : "generate");
    return { objects, atoms };
  }

  private async compile(): Promise<Buffer[]> {
    const { own, borrowed, stored } = this.parts;
    const first = this.inputs.kept?.code ?? stored?.found ?? (borrowed && (await this.compilePart(borrowed)));
    if (stored && !stored.found) await stored.keep(first!);
    if (stored && this.options.keepsBorrowed) this.keep(first!);
    return [...(first?.objects ?? []), ...(await this.compilePart(own, first?.atoms)).objects];
  }

  private keep(code: CompiledPart): void {
    const { library, compiler } = this.inputs;
    const program = this.inputs.program.keep();
    const world = new World(this.parts.borrowed!.modules, library);
    this.kept = program && { program, library, compilerName: compiler?.name, world, code };
  }

  private async prepareLinking(): Promise<Linking> {
    const { compiler, libraryObject, addons } = this.inputs;
    const objects = [...(await this.compile()), ...(compiler?.objects ?? []), ...libraryObject.objects];
    trimCache();
    return prepareLinking({ ...this.inputs, objects, exportsNodeApi: addons.exportsNodeApi }, this.options);
  }
}
