// Separate compilation. A program is two objects: its own files, and the packages and Node's modules that it borrows.
// The flow sees them together, but each is optimized and written alone, so the second can come from the cache.
//
// A fast version may still inline a function of the other part. It then has a private copy of that function's
// resumable code, as it does for the core library's, and the fingerprint covers the function.
import { writeFastVersions } from "../emit/fast-versions.ts";
import { writeModules } from "../emit/functions.ts";
import type { ObjectUnit } from "../emit/object-unit.ts";
import { writeRegExpLiterals } from "../emit/regexp/literals.ts";
import type { Func } from "../ir/ir.ts";
import type { LoweredModule } from "../lower/program.ts";
import { Fingerprint, functionsNamedBy } from "./fingerprint.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import { type Optimized, Optimizer, type OptOptions } from "../opt/optimize.ts";
import type { Flow } from "../predict/flow.ts";
import type { World } from "../predict/world.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { cached, digest, findCached } from "./cache.ts";

export interface CompiledPart {
  readonly objects: readonly Buffer[];
  /** The atoms that it names. */
  readonly atoms: readonly string[];
}

export class Part {
  private readonly funcs: ReadonlySet<Func>;
  private result: Optimized | undefined;

  constructor(
    /** Starts the names of its tables. */
    readonly name: "program" | "borrowed",
    readonly modules: readonly LoweredModule[],
    readonly world: World,
    readonly optimizer: Optimizer | undefined,
  ) {
    this.funcs = new Set(modules.flatMap((module) => module.funcs));
  }

  /** The work is done once. */
  optimize(): Optimized | undefined {
    return (this.result ??= this.optimizer?.optimize(this.funcs));
  }

  /** Those of its functions whose fast versions rely on a function of the other part. */
  relyingOn(other: Part): Func[] {
    const relies = (graph: FastGraph): boolean =>
      [...functionsNamedBy(graph, this.world)].some((func) => other.funcs.has(func));
    return (
      this.optimize()
        ?.graphs.filter(relies)
        .map(({ func }) => func) ?? []
    );
  }

  /** Stages 5 and 6. */
  write(unit: ObjectUnit): void {
    const optimized = this.optimize();
    const plan = new ProgramPlan(this.world, this.funcs, optimized, this.optimizer?.repeatable, this.name);
    writeModules(unit, plan, this.modules, writeFastVersions);
    if (optimized) writeRegExpLiterals(unit, optimized);
  }
}

/** The borrowed part's place in the cache. */
class StoredPart {
  readonly found: CompiledPart | undefined;

  constructor(private readonly key: string) {
    const [object, atoms] = ["o", "atoms"].map((ending) => findCached("objects", `${key}.${ending}`)?.contents);
    this.found = object && atoms && { objects: [object], atoms: JSON.parse(atoms.toString()) as string[] };
  }

  async keep({ objects: [object], atoms }: CompiledPart): Promise<void> {
    await cached("objects", `${this.key}.o`, () => object);
    await cached("objects", `${this.key}.atoms`, () => Buffer.from(JSON.stringify(atoms)));
  }
}

/** Undefined if the part's code is not to be kept. */
function findOrOptimize(part: Part, setting: string | undefined): StoredPart | undefined {
  if (setting === undefined) return void part.optimize();
  const fingerprint = new Fingerprint(part.modules, part.world, part.optimizer);
  const stored = new StoredPart(digest(setting, ...fingerprint.pieces));
  return stored.found || fingerprint.covers(part.optimize()?.graphs ?? []) ? stored : undefined;
}

export interface Parts {
  readonly own: Part;
  /** Undefined if the program borrows nothing. */
  readonly borrowed: Part | undefined;
  readonly stored: StoredPart | undefined;
}

/**
 * Optimizes what the cache does not have. `setting` stands for all else that the borrowed part's code depends on.
 * With none, the cache is not used. With `seals`, the borrowed part's code is right beside any program.
 */
export function optimizeParts(
  modules: readonly LoweredModule[],
  world: World,
  flow: Flow | undefined,
  options: OptOptions,
  setting: string | undefined,
  seals: boolean,
): Parts {
  const ownModules = modules.filter(({ isBorrowed }) => !isBorrowed);
  const borrowedModules = modules.filter(({ isBorrowed }) => isBorrowed);
  for (let failed = new Set<Func>(); ;) {
    const optimizer = flow && new Optimizer(flow, options, failed);
    const own = new Part("program", ownModules, world, optimizer);
    const borrowed = borrowedModules.length > 0 ? new Part("borrowed", borrowedModules, world, optimizer) : undefined;
    // Optimizing leaves traces in the flow. In this order the fingerprint has them, and the own part cannot tell
    // whether the other came from the cache.
    own.optimize();
    const stored = borrowed && findOrOptimize(borrowed, setting);
    if (seals && !stored?.found) for (const func of borrowed?.relyingOn(own) ?? []) optimizer!.failed.add(func);
    if (!optimizer || optimizer.failed.size === failed.size) return { own, borrowed, stored };
    // Others may call the failed ones directly, and so are built again.
    failed = optimizer.failed;
  }
}
