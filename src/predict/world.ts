// The program and the library as the later stages look them up.
import { Attr } from "../../layout/kinds.ts";
import type { Func, Inst, Intrinsic } from "../ir/ir.ts";
import type { BuiltinObject, BuiltinProperty, ModuleIr } from "../ir/module.ts";
import { remember } from "../ir/remember.ts";
import { type Constant, isStaticCell, type Key } from "../ir/types.ts";
import { findAccessorKeys } from "./accessors.ts";

/** The ops that the choice of layouts looks for. */
const LISTED_OPS = [
  "GetElement",
  "SetElement",
  "IterationValue",
  "IsType",
  "SetProperty",
  "NewArray",
  "NewObject",
  "StoreGlobal",
] as const;
type ListedOp = (typeof LISTED_OPS)[number];

export interface LibraryView {
  readonly builtins: ReadonlyMap<string, BuiltinObject>;
  readonly hooks: ReadonlyMap<string, Constant>;
  readonly intrinsics: ReadonlyMap<string, Intrinsic>;
  func(name: string): Func;
}

type Occurrence = readonly [func: Func, inst: Inst];

export class World {
  readonly funcs = new Map<string, Func>();
  /** Once out of its dead zone, each has this value. */
  readonly constantVariables = new Map<string, Constant>();
  /** The same for a `var`, which has none: it has the value once the witness is no longer undefined. */
  readonly constantVars = new Map<string, { readonly value: Constant; readonly run: { readonly witness: string } }>();
  /** A guess: the keys under which some objects keep a field that does not fit in them. */
  readonly overflowingKeys = new Set<Key>();
  private byOp: Map<string, Occurrence[]> | undefined = undefined;
  private accessorKeys: ReadonlySet<Key> | "any" | undefined = undefined;
  private readonly builtinAccessorKeys = new Set<Key>(["stack"]);
  private readonly ownProperties = new Map<string, Map<Key, BuiltinProperty>>();
  private readonly builtinKeys = new Set<Key>();
  private readonly owners = new Map<Func, ModuleIr>();
  private readonly labels = new Map<string, string>();

  constructor(
    readonly modules: readonly ModuleIr[],
    readonly library: LibraryView,
    /** Modules that are compiled already, and linked beside these. Nothing is assumed of what they hold. */
    readonly sealed?: World,
  ) {
    for (const module of modules) {
      for (const func of module.funcs) {
        this.funcs.set(func.name, func);
        this.owners.set(func, module);
      }
    }
    for (const [name, hook] of library.hooks) if (isStaticCell(hook)) this.labels.set(hook.name, name);
    for (const { name, properties } of library.builtins.values()) {
      for (const { key, value, attrs } of properties.toReversed()) {
        this.builtinKeys.add(key);
        if (attrs & Attr.Accessor) this.builtinAccessorKeys.add(key);
        if (isStaticCell(value, "closure")) this.labels.set(value.name, `${name}.${key}`);
      }
    }
  }

  /** A guess: false if nothing in the program or the library is seen to put a getter under the key, or under any. */
  mayBeAccessor(key: Key | undefined): boolean {
    const keys = (this.accessorKeys ??= findAccessorKeys(this));
    if (keys === "any" || this.sealed?.mayBeAccessor(key)) return true;
    return key === undefined ? keys.size > 0 : keys.has(key) || this.builtinAccessorKeys.has(key);
  }

  /** A guess: false if nothing is seen to make a proxy, or getters under keys that are computed. */
  mayIntercept(): boolean {
    return (this.accessorKeys ??= findAccessorKeys(this)) === "any" || this.sealed?.mayIntercept() === true;
  }

  /** Each instruction that has one of these ops. The code must be final. */
  occurrencesOf(...ops: readonly ListedOp[]): Occurrence[] {
    const byOp = (this.byOp ??= this.listByOp());
    return ops.flatMap((op) => byOp.get(op)!);
  }

  private listByOp(): Map<string, Occurrence[]> {
    const byOp = new Map<string, Occurrence[]>(LISTED_OPS.map((op) => [op, []]));
    for (const func of this.funcs.values())
      for (const { insts } of func.blocks) for (const inst of insts) byOp.get(inst.op)?.push([func, inst]);
    return byOp;
  }

  isBuiltinKey(key: Key): boolean {
    return this.builtinKeys.has(key);
  }

  /** False for a function of the core library, which the flow does not follow. */
  owns(func: Func | undefined): boolean {
    return func !== undefined && this.owners.has(func);
  }

  moduleOf(func: Func): ModuleIr {
    return this.owners.get(func)!;
  }

  func(name: string): Func {
    return this.funcs.get(name) ?? this.library.func(name);
  }

  /** Undefined for a function of the sealed modules. */
  findFunc(name: string): Func | undefined {
    return this.sealed?.funcs.has(name) ? undefined : this.func(name);
  }

  /** "MathObject.floor" for a built-in's method, a hook's name, or else the name itself. */
  labelOf(name: string): string {
    return this.labels.get(name) ?? name;
  }

  /** What a built-in object has or inherits under `key` when the program starts. */
  builtinProperty(name: string, key: Key): BuiltinProperty | undefined {
    const builtin = this.library.builtins.get(name);
    if (!builtin) return undefined;
    const own = remember(this.ownProperties, name, () => new Map(builtin.properties.map((each) => [each.key, each])));
    return own.get(key) ?? (isStaticCell(builtin.proto) ? this.builtinProperty(builtin.proto.name, key) : undefined);
  }
}
