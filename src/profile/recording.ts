// Makes a program record its run, by adding calls of runtime/profile/record.c to its generic IR.
import { writeTable } from "../emit/data.ts";
import type { StaticValue, Unit } from "../emit/unit.ts";
import { type Func, type Inst, type Intrinsic, prologueOf } from "../ir/ir.ts";
import { Heap, pure, VOID } from "../ir/op-info.ts";
import { remember } from "../ir/remember.ts";
import { isStaticCell, type Key, type Rep, type StaticCell } from "../ir/types.ts";
import { PROGRAM_MAIN } from "../lower/program.ts";
import type { World } from "../predict/world.ts";
import { identify, type Identity } from "./identity.ts";
import { type Point, pointsOf } from "./points.ts";

/** The numbers below are kinds of typed array, and those far above are addresses. */
const FIRST_PLACE = 256;

function probeFunction(name: string, ...args: Rep[]): Intrinsic {
  return {
    ...pure({ ...VOID, writes: Heap.Internal }),
    name,
    cName: `rt_${name}`,
    args,
    inline: false,
    noReturn: false,
  };
}

const START = probeFunction("start_recording");
const VALUE = probeFunction("observe", "int", "int", "value");
const INSTANCE = probeFunction("observe_instance", "int", "int", "value");
const NEW_TARGET = probeFunction("observe_new_target", "value");
const INDEX = probeFunction("observe_index", "int", "value", "value");
const BRANCH = probeFunction("observe_branch", "int", "bool");

export interface Probed {
  readonly identity: Identity;
  /** The probe that counts its calls. Those of its points follow. */
  readonly firstProbe: number;
  readonly points: readonly Point[];
  /** The instructions whose result something uses. */
  readonly used: ReadonlySet<Inst>;
}

/** Where objects may first be seen. Literals with the same keys are one place. */
export type Place = { readonly keys: readonly Key[] } | { readonly probed: Probed; readonly point: Point };

/** Adds calls ahead of instructions, or else after them. The prologue has to stay together. */
class Inserter {
  private readonly ahead = new Map<Inst, Inst[]>();

  constructor(private readonly func: Func) {}

  before(inst: Inst, intrinsic: Intrinsic, ...args: (Inst | number | boolean)[]): void {
    const { func } = this;
    const values = args.map((arg) => (typeof arg === "object" ? arg : func.constant(arg)));
    const call = Object.assign(func.newInst("Intrinsic", values, { intrinsic }, inst.position), { block: inst.block });
    remember(this.ahead, inst, () => []).push(call);
  }

  get afterPrologue(): Inst {
    return this.func.blocks[0].insts[prologueOf(this.func).length];
  }

  finish(): void {
    for (const block of this.func.blocks)
      block.insts = block.insts.flatMap((inst) => [...(this.ahead.get(inst) ?? []), inst]);
  }
}

function successors(func: Func): Map<Inst, Inst> {
  return new Map(func.blocks.flatMap(({ insts }) => insts.map((inst, index) => [inst, insts[index + 1]] as const)));
}

export class Recording {
  readonly functions: Probed[] = [];
  /** By number. */
  readonly places = new Map<number, Place>();
  /** What can be told by its address: the program's functions, and the library's objects and functions. */
  readonly cells: (Probed | StaticCell)[];
  probeCount = 0;
  private readonly literals = new Map<string, number>();

  constructor(
    readonly world: World,
    entry: string,
  ) {
    for (const identity of identify(world.modules, entry)) this.addProbes(identity);
    const main = new Inserter(world.func(PROGRAM_MAIN));
    main.before(main.afterPrologue, START);
    main.finish();
    this.cells = [...this.functions, ...builtinCells(world)];
  }

  private placeFor(probed: Probed, point: Point): number {
    const add = (place: Place): number => FIRST_PLACE + this.places.set(FIRST_PLACE + this.places.size, place).size - 1;
    const { shape } = point.inst.aux;
    if (!shape || shape.keys.length < shape.capacity) return add({ probed, point });
    return remember(this.literals, JSON.stringify(shape.keys), () => add({ keys: shape.keys }));
  }

  private addProbes(identity: Identity): void {
    const { func } = identity;
    const used = new Set(func.allInsts().flatMap(({ args }) => args));
    const probed = { identity, firstProbe: this.probeCount, points: pointsOf(identity), used };
    const [inserter, next] = [new Inserter(func), successors(func)];
    const { afterPrologue } = inserter;
    inserter.before(afterPrologue, BRANCH, this.probeCount++, true);
    for (const point of probed.points) {
      const { inst, watches } = point;
      const probe = this.probeCount++;
      if (watches === "branch") inserter.before(inst, BRANCH, probe, inst.args[0]);
      else if (watches === "index") inserter.before(inst, INDEX, probe, inst.args[0], inst.args[1]);
      else {
        if (inst.op === "Construct") inserter.before(inst, NEW_TARGET, inst.args[1]);
        const intrinsic = ["This", "CreateThis", "Construct"].includes(inst.op) ? INSTANCE : VALUE;
        const after = inst.info.prologue ? afterPrologue : next.get(inst)!;
        inserter.before(after, intrinsic, probe, this.placeFor(probed, point), inst);
      }
    }
    inserter.finish();
    this.functions.push(probed);
  }

  /** The data that the runtime needs. */
  writeTables(unit: Unit): void {
    const addressOf = (cell: Probed | StaticCell): StaticValue => {
      if ("cell" in cell) return unit.constant(cell);
      const { name, isStatic } = cell.identity.func.info;
      return isStatic ? unit.constant({ cell: "closure", name }) : unit.code(name);
    };
    writeTable(unit, "program_probe_count", [this.probeCount]);
    writeTable(unit, "program_cell_count", [this.cells.length]);
    writeTable(unit, "program_cells", this.cells.map(addressOf));
  }
}

/** The built-in objects, and the functions that are their properties. */
export function builtinCells({ library }: World): StaticCell[] {
  const cells = [...library.builtins.values()].flatMap(({ name, properties }): StaticCell[] => [
    { cell: "builtin", name },
    ...properties.map(({ value }) => value).filter((value) => isStaticCell(value, "closure")),
  ]);
  return [...new Map(cells.map((cell) => [cell.name, cell])).values()];
}
