// Whole-program flow: which values reach each parameter, variable, field and element.
//
// It is an inclusion-based analysis with one summary for each function. It only predicts, so it may give
// up or guess. Once it is solved it is frozen, and `evaluate` answers for any arguments without changing it.
import { Attr, Kind } from "../../layout/kinds.ts";
import { type Func, type Inst, isConstant, isCoroutine } from "../ir/ir.ts";
import {
  type Constant,
  type Hint,
  isStaticCell,
  type Key,
  type StaticCell,
  Type,
  typeOfConstant,
} from "../ir/types.ts";
import {
  Cell,
  cellIn,
  join,
  joinAll,
  NOTHING,
  ofType,
  type Prediction,
  remember,
  Site,
  sitesOf,
  UNKNOWN,
} from "./prediction.ts";
import { evaluate } from "./transfer.ts";
import type { World } from "./world.ts";

/** How often, on average, an instruction may be evaluated before the analysis stops where it is. */
const VISITS_PER_INST = 40;
const MAX_PROTOTYPE_DEPTH = 8;

export class Summary {
  readonly parameters = new Map<number, Cell>();
  readonly self = new Cell();
  readonly result = new Cell();
  /** By instruction id. */
  readonly values: Prediction[] = [];
  /** The functions that each call was seen to reach. */
  readonly callees = new Map<Inst, Set<Func>>();
  isCalled = false;
  /** Code that the analysis cannot see may call it. */
  escapes = false;
}

export class Flow {
  readonly sites: Site[] = [];
  readonly variables = new Map<string, Cell>();
  /** What is stored under each key of objects that the analysis has lost track of. */
  readonly strayStores = new Map<Key, Cell>();
  frozen = false;
  /** The function and the instruction that are being evaluated. */
  current!: Func;
  inst!: Inst;

  private readonly summaries = new Map<Func, Summary>();
  private readonly sitesByOwner = new Map<unknown, Site>();
  private readonly queue = new Set<Func>();
  private readonly classesByName = new Map<string, Func>();
  private budget = 10_000;
  private visiting = false;

  constructor(
    readonly world: World,
    private readonly ignoresHints: boolean,
  ) {
    for (const func of world.funcs.values()) {
      this.budget += func.instCount * VISITS_PER_INST;
      if (func.info.role.endsWith("constructor")) this.classesByName.set(func.info.displayName, func);
    }
    for (const { name, initial } of world.modules.flatMap((module) => module.variables)) {
      if (initial !== undefined && !isStaticCell(initial, "hole"))
        this.write(cellIn(this.variables, name), this.ofConstant(initial));
    }
  }

  summary(func: Func): Summary {
    return remember(this.summaries, func, () => new Summary());
  }

  read(cell: Cell): Prediction {
    if (!this.frozen && this.current) cell.readers.add(this.current);
    return this.withHint(cell.value, cell.hint);
  }

  write(cell: Cell, prediction: Prediction): void {
    const joined = this.frozen ? cell.value : join(cell.value, prediction);
    if (joined === cell.value) return;
    cell.value = joined;
    for (const reader of cell.readers) this.queue.add(reader);
  }

  /** `owner` is anything that identifies the site. */
  site(owner: unknown, type: Type, setUp?: (site: Site) => void): Site {
    let site = this.sitesByOwner.get(owner);
    if (site) return site;
    this.sitesByOwner.set(owner, (site = new Site(type)));
    this.sites.push(site);
    setUp?.(site);
    return site;
  }

  alias(owner: unknown, site: Site): void {
    this.sitesByOwner.set(owner, site);
  }

  isSiteOf(owner: unknown, site: Site): boolean {
    return this.sitesByOwner.get(owner) === site;
  }

  /** The rest array of one inlined call, which is no part of the whole-program flow. */
  restSite(elements: Prediction): Site {
    const site = Object.assign(new Site(Type.Array), { kind: Kind.ArrayAny });
    site.elements.value = elements;
    site.proto.value = this.builtin("ArrayPrototype").prediction;
    return site;
  }

  builtin(name: string): Site {
    return this.staticSite({ cell: "builtin", name });
  }

  private staticSite(cell: StaticCell): Site {
    const func = this.world.funcs.get(cell.name);
    if (func && cell.cell === "closure") return this.functionSite(func);
    const isFunction = cell.cell === "closure" || this.world.library.builtins.get(cell.name)?.call !== undefined;
    return this.site(`@${cell.name}`, isFunction ? Type.Function : Type.OtherObject, (site) => {
      site.builtin = { cell, label: this.world.labelOf(cell.name) };
    });
  }

  functionSite(func: Func): Site {
    return this.site(func, Type.Function, (site) => {
      site.func = func;
      if (func.info.role !== "method") site.field("prototype").value = this.prototypeSite(func).prediction;
    });
  }

  prototypeSite(func: Func): Site {
    return this.site(`prototype ${func.name}`, Type.OtherObject);
  }

  /** An object that inherits from the built-in called `proto`. */
  builtinInstance(owner: unknown, type: Type, proto: string): Site {
    return this.site(owner, type, (site) => (site.proto.value = this.builtin(proto).prediction));
  }

  arraySite(owner: unknown, origin: Site["origin"]): Site {
    return this.site(owner, Type.Array, (site) => {
      site.origin = origin;
      site.startsEmpty = origin === "empty";
      site.proto.value = this.builtin("ArrayPrototype").prediction;
    });
  }

  typedArraySite(kind: Kind): Site {
    const site = this.builtinInstance(Kind[kind], Type.TypedArray, `${Kind[kind]}Prototype`);
    site.kind = kind;
    site.elements.value = ofType(
      kind >= Kind.BigInt64Array ? Type.BigInt : kind >= Kind.Float16Array ? Type.Number : Type.Int,
    );
    return site;
  }

  instanceSite(constructor: Func, type = Type.OtherObject): Site {
    const site = this.site(`instance ${type} ${constructor.name}`, type);
    site.instanceOf = constructor;
    this.write(site.proto, this.read(this.functionSite(constructor).field("prototype")));
    return site;
  }

  ofConstant(value: Constant): Prediction {
    const isObject = isStaticCell(value, "closure") || isStaticCell(value, "builtin");
    return isObject ? this.staticSite(value).prediction : ofType(typeOfConstant(value));
  }

  ofHint(hint: Hint | undefined): Prediction {
    if (!hint) return UNKNOWN;
    const primitives = ofType(hint.type & ~Type.Object);
    const named = hint.className === undefined ? undefined : this.classesByName.get(hint.className);
    // An instance of a subclass would do as well, so the class is a lead, not the whole answer.
    if (named) return joinAll([primitives, this.instanceSite(named).prediction, UNKNOWN]);
    if (hint.typedArray !== undefined) return join(primitives, this.typedArraySite(hint.typedArray).prediction);
    if ((hint.type & Type.Object) !== Type.Array) return hint.className === undefined ? ofType(hint.type) : UNKNOWN;
    const site = this.arraySite(hint, "foreign");
    site.elements.value = join(site.elements.value, this.ofHint(hint.element));
    return join(primitives, site.prediction);
  }

  /** An annotation speaks for the part that the flow does not know. */
  withHint(prediction: Prediction, hint: Hint | undefined, author = this.current): Prediction {
    if (!hint || (this.ignoresHints && this.world.owns(author))) return prediction;
    // The flow cannot tell that a `switch` is exhaustive, or that a `pop` never finds its array empty.
    const isNeverMissing = hint.type === Type.Number || hint.type === Type.Boolean;
    if (isNeverMissing && prediction.type & Type.Undefined)
      prediction = { ...prediction, type: prediction.type & ~Type.Undefined };
    if (!prediction.unknown) return prediction;
    const hinted = join({ ...prediction, unknown: !prediction.sites }, this.ofHint(hint));
    return join(prediction, hinted) === prediction && hinted.unknown ? prediction : hinted;
  }

  /** What reading `key` gives on the objects of one site. */
  lookUp(site: Site, key: Key, receiver: Prediction, depth = 0): Prediction {
    const own = this.read(site.field(key));
    if (own !== NOTHING) return site.keys || site.instanceOf ? join(own, this.strayValue(site, key)) : own;
    const getter = site.getters.get(key);
    if (getter)
      return joinAll(
        sitesOf(this.read(getter)).map(({ func }) => (func ? this.callFunc(func, receiver, []) : UNKNOWN)),
      );
    if (site.builtin?.cell.cell === "builtin") return this.lookUpBuiltin(site.builtin.cell.name, key);
    const protos = depth < MAX_PROTOTYPE_DEPTH ? sitesOf(this.read(site.proto)) : [];
    if (protos.length > 0) return joinAll(protos.map((proto) => this.lookUp(proto, key, receiver, depth + 1)));
    const inherited = this.lookUpBuiltin(site.type === Type.Function ? "FunctionPrototype" : "ObjectPrototype", key);
    return join(inherited, join(this.read(site.elements), this.strayValue(site, key)));
  }

  strayValue(site: Site, key: Key): Prediction {
    return this.withHint(this.read(cellIn(this.strayStores, key)), site.field(key).hint);
  }

  private lookUpBuiltin(name: string, key: Key): Prediction {
    const property = this.world.builtinProperty(name, key);
    if (!property) return name === "globalObject" ? UNKNOWN : NOTHING;
    if (!(property.attrs & Attr.Accessor)) return this.ofConstant(property.value);
    return isStaticCell(property.value) ? this.ofHint(this.world.func(property.value.name).info.returnHint) : UNKNOWN;
  }

  callFunc(func: Func, self: Prediction, args: readonly Prediction[], rest = ofType(Type.Undefined)): Prediction {
    const summary = this.summary(func);
    if (!this.frozen) {
      if (!summary.isCalled) this.queue.add(func);
      summary.isCalled = true;
      if (this.visiting) remember(this.summary(this.current).callees, this.inst, () => new Set()).add(func);
      this.write(summary.self, self);
      for (const inst of func.blocks[0].insts) {
        const index = inst.aux.index!;
        if (inst.op === "Param") this.write(cellIn(summary.parameters, index), args[index] ?? rest);
        if (inst.op === "Rest")
          this.write(
            this.arraySite(inst, "holes").elements,
            joinAll([...args.slice(index), rest.unknown ? rest : NOTHING]),
          );
      }
    }
    return this.withHint(
      isCoroutine(func) ? UNKNOWN : this.read(summary.result),
      isCoroutine(func) ? undefined : func.info.returnHint,
    );
  }

  /** The functions among these values may be called with anything. */
  escape(values: readonly Prediction[]): void {
    for (const { func } of this.frozen ? [] : values.flatMap(sitesOf)) {
      if (!func) continue;
      this.summary(func).escapes = true;
      this.callFunc(func, UNKNOWN, [], UNKNOWN);
    }
  }

  valueOf(func: Func, inst: Inst): Prediction {
    return isConstant(inst) ? this.ofConstant(inst.aux.value) : (this.summary(func).values[inst.id] ?? NOTHING);
  }

  /** What `inst` of `func` gives for these arguments. */
  evaluate(func: Func, inst: Inst, args: readonly Prediction[]): Prediction {
    this.current = func;
    this.inst = inst;
    return this.withHint(evaluate(this, inst, args), inst.hint);
  }

  /** Runs until nothing changes, or the budget is spent. */
  solve(): void {
    for (const func of this.queue) {
      this.queue.delete(func);
      this.visiting = true;
      if (this.budget > 0) this.visit(func);
      this.visiting = false;
    }
  }

  private visit(func: Func): void {
    const { values } = this.summary(func);
    const insts = func.allInsts();
    this.budget -= insts.length;
    for (const inst of insts) {
      const before = values[inst.id] ?? NOTHING;
      const args = inst.args.map((arg) => this.valueOf(func, arg));
      values[inst.id] = join(before, this.evaluate(func, inst, args));
    }
    const isStale = (phi: Inst): boolean =>
      phi.args.some((arg) => join(values[phi.id], this.valueOf(func, arg)) !== values[phi.id]);
    if (func.blocks.some((block) => block.phis.some((phi) => !phi.hint && isStale(phi)))) this.queue.add(func);
  }
}
