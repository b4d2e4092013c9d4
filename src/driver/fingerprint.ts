// Describes all that optimizing and emitting some modules can read: their IR, their predictions, and each site and
// function that those lead to, in whatever module. With the same fingerprint they get the same code.
//
// The walk goes by reflection, so a field that is added to a site, a summary or an `aux` is covered unasked. Objects
// are numbered as they are met, and places in the source count from their function's start. So an edit to a function
// that the modules cannot reach changes nothing.
import { type Aux, Block, Func, Inst, isConstant } from "../ir/ir.ts";
import type { ModuleIr } from "../ir/module.ts";
import { isStaticCell } from "../ir/types.ts";
import { Bytes } from "../lir/bytes.ts";
import { Cell, NOTHING, type Site, Tag } from "../predict/prediction.ts";
import type { World } from "../predict/world.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import type { Optimizer } from "../opt/optimize.ts";

/** What follows in the stream. */
enum Mark {
  Undefined,
  Null,
  False,
  True,
  Integer,
  Number,
  Text,
  Object,
  Local,
  End,
}

/** A read makes an empty cell, which says nothing. */
function isEmpty(value: unknown): boolean {
  return value instanceof Cell && value.value === NOTHING && !value.hint && !(value instanceof Tag);
}

class Walk {
  readonly stream = new Bytes();
  readonly texts = new Map<string, number>();
  /** The ops and representations. They are few, and so are quick to find. */
  readonly kinds = new Map<string, number>();
  /** In the order that they were met. Each is described in its turn, so nothing recurses far. */
  readonly objects = new Map<object, number>();

  /** What goes by a name is described where the name first comes up. */
  private readonly variables = new Set<string>();
  private readonly keys = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly optimizer: Optimizer | undefined,
  ) {}

  run(roots: unknown): void {
    this.add(roots);
    for (const object of this.objects.keys()) {
      this.describe(object);
      this.stream.byte(Mark.End);
    }
  }

  private marked(mark: Mark, number: number): void {
    this.stream.byte(mark);
    this.stream.int32(number);
  }

  private numberOf<Item>(known: Map<Item, number>, item: Item): number {
    const number = known.get(item);
    if (number !== undefined) return number;
    return known.set(item, known.size).size - 1;
  }

  private add(value: unknown): void {
    if (value === undefined) this.stream.byte(Mark.Undefined);
    else if (typeof value === "string") this.marked(Mark.Text, this.numberOf(this.texts, value));
    else if (typeof value === "number") this.addNumber(value);
    else if (typeof value === "boolean") this.stream.byte(value ? Mark.True : Mark.False);
    else if (value === null) this.stream.byte(Mark.Null);
    else if (value instanceof Cell) this.addCell(value);
    else if (value instanceof Inst || value instanceof Block) this.marked(Mark.Local, value.id);
    else this.marked(Mark.Object, this.numberOf(this.objects, value as object));
  }

  private addNumber(value: number): void {
    if (Object.is(value, value | 0)) this.marked(Mark.Integer, value);
    else this.marked(Mark.Number, this.numberOf(this.texts, String(value)));
  }

  private addCell(cell: Cell): void {
    this.add(cell.value);
    this.add(cell.hint);
    if (cell instanceof Tag) this.add(cell.constants);
  }

  private addEach(items: Iterable<unknown>): void {
    for (const item of items) this.add(item);
    this.stream.byte(Mark.End);
  }

  private addFields(object: object): void {
    for (const key in object) {
      this.add(key);
      this.add((object as Record<string, unknown>)[key]);
    }
  }

  private describe(object: object): void {
    if (object instanceof Func) this.describeFunction(object);
    else if (Array.isArray(object) || object instanceof Set) this.addEach(object);
    else if (!(object instanceof Map)) this.addFields(object);
    else for (const [key, value] of object) if (!isEmpty(value)) this.addEach([key, value]);
  }

  private describeFunction(func: Func): void {
    const { optimizer } = this;
    const { info, instanceShape, source } = func;
    this.addFields({ ...info, start: 0, end: info.end - info.start, instanceShape, path: source?.path });
    if (optimizer) this.addEach([...optimizer.choicesFor(func), optimizer.flow.summary(func)]);
    for (const block of func.blocks) {
      this.addEach([block, block.handler, ...block.preds, undefined, ...block.succs]);
      for (const phi of block.phis) this.addInstruction(phi, info.start);
      for (const inst of block.insts) this.addInstruction(inst, info.start);
    }
  }

  private addInstruction(inst: Inst, start: number): void {
    const { id, op, args, aux, rep, type, hint, position } = inst;
    const { stream } = this;
    stream.int32(id);
    stream.int32(type);
    stream.int32(position && position - start);
    stream.int16(this.numberOf(this.kinds, op));
    stream.int16(this.numberOf(this.kinds, rep));
    this.add(hint);
    for (const arg of args) {
      if (isConstant(arg)) this.addConstant(arg);
      else this.add(arg);
    }
    stream.byte(Mark.End);
    this.addFields(aux);
    // What the optimizer looks up by these names.
    const { world, optimizer } = this;
    if (aux.func !== undefined) this.add(world.funcs.get(aux.func));
    if (aux.variable !== undefined) this.addVariable(aux.variable);
    if (aux.key !== undefined && optimizer) this.addKey(aux.key, optimizer);
    stream.byte(Mark.End);
  }

  private addConstant({ aux: { value } }: Inst): void {
    if (typeof value !== "object" || value === null) return this.add(value);
    this.addFields(value);
    this.add(this.world.funcs.get(value.name));
  }

  private addVariable(name: string): void {
    if (this.variables.has(name)) return;
    this.variables.add(name);
    const { constantVariables, constantVars } = this.world;
    this.add(constantVariables.has(name));
    this.add(constantVariables.get(name));
    this.add(constantVars.get(name)?.value);
    this.add(constantVars.get(name)?.run.witness);
    this.add(this.optimizer?.flow.variables.get(name)?.value ?? NOTHING);
  }

  private addKey(key: string, { flow }: Optimizer): void {
    if (this.keys.has(key)) return;
    this.keys.add(key);
    this.add(flow.strayStores.get(key)?.value ?? NOTHING);
    this.add(this.world.mayBeAccessor(key));
    this.add(this.world.overflowingKeys.has(key));
  }
}

/** What may bear on any function: changes to built-ins, and stores under the keys that the library's own code reads. */
function surroundings({ flow }: Optimizer): unknown[] {
  const { world, sites, strayStores } = flow;
  const isChanged = ({ builtin, fields, getters, setters, elements }: Site): boolean =>
    builtin !== undefined && ![...fields.values(), ...getters.values(), ...setters.values(), elements].every(isEmpty);
  const strays = [...strayStores].filter(([key]) => world.isBuiltinKey(key) || key === "done" || key === "value");
  return [sites.filter(isChanged), new Map(strays), world.mayIntercept(), world.mayBeAccessor(undefined)];
}

/** Those whose body, signature or address a fast version has in it. */
export function functionsNamedBy(graph: FastGraph, world: World): Set<Func> {
  const { funcs } = world;
  const named = new Set([...graph.inlined, ...(graph.fallback ? functionsNamedBy(graph.fallback, world) : [])]);
  const note = (name: string | undefined): void => {
    const func = name === undefined ? undefined : funcs.get(name);
    if (func) named.add(func);
  };
  const noteAll = ({ func, value, maker, shape }: Aux): void => {
    note(func);
    note(maker?.name);
    note(shape?.owner);
    if (isStaticCell(value)) note(value.name);
  };
  for (const { aux, args } of graph.allInsts()) {
    noteAll(aux);
    for (const arg of args) if (isConstant(arg)) noteAll(arg.aux);
  }
  return named;
}

export class Fingerprint {
  private readonly walk: Walk;

  constructor(
    modules: readonly ModuleIr[],
    private readonly world: World,
    optimizer: Optimizer | undefined,
  ) {
    const funcs = modules.flatMap((module) => module.funcs);
    const places = funcs.map(({ info }) => info.start);
    this.walk = new Walk(world, optimizer);
    this.walk.run([modules, places, optimizer?.chosenAmong(new Set(funcs)), optimizer && surroundings(optimizer)]);
  }

  /** To take a digest of. */
  get pieces(): (string | Uint8Array)[] {
    return [this.walk.stream.contents, JSON.stringify([...this.walk.texts.keys(), ...this.walk.kinds.keys()])];
  }

  /**
   * Whether it has each function that these fast versions rely on. A prediction that the walk misses can only go stale,
   * but code that has a function's body or signature in it would be wrong after an edit.
   */
  covers(graphs: readonly FastGraph[]): boolean {
    const { walk, world } = this;
    const isKnown = (func: Func): boolean => !world.owns(func) || walk.objects.has(func);
    return graphs.every((graph) => [...functionsNamedBy(graph, world)].every(isKnown));
  }
}
