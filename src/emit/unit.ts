// One C file in the making. It declares whatever its code names, and defines what is private to it.
import type { Intrinsic } from "../ir/ir.ts";
import { type Constant, constantOfKey, isAtomText, type Key, type ShapeSpec } from "../ir/types.ts";
import { C_TYPES, cBoxedNumber, contentName, cString } from "./c-text.ts";

export const ENTRY_PARAMETERS = "Value callee, Value self, int argc, Value a0, Value a1, Value a2";

const atomSymbols = new Map<string, string>();

export function atomSymbol(text: string): string {
  let name = atomSymbols.get(text);
  if (!name)
    atomSymbols.set(text, (name = /^\w{1,60}$/.test(text) ? `atom_${text}` : `hashedatom_${contentName(text)}`));
  return name;
}

export function prototypeOf({ cName, args, result, noReturn }: Intrinsic): string {
  return `${noReturn ? "NORETURN " : ""}${C_TYPES[result]} ${cName}(${args.map((rep) => C_TYPES[rep]).join(", ") || "void"});`;
}

/** What a build adds to its code in order to test or measure it. */
export interface Instruments {
  readonly stats?: boolean;
  /** Tell the C compiler each statement's place in the source. */
  readonly debug?: boolean;
  /** Every this many guards, one fails. */
  readonly failGuards?: number;
}

export class CUnit {
  /** The atoms that it names. They are defined once, in a unit of their own. */
  readonly atoms = new Set<string>();
  private readonly declarations = new Set<string>();
  private readonly data = new Map<string, string>();
  private readonly code: string[] = [];
  private siteCount = 0;
  size = 0;

  constructor(
    readonly speed: "compact" | "fast",
    readonly instruments: Instruments = {},
  ) {}

  get isEmpty(): boolean {
    return this.code.length === 0 && this.data.size === 0;
  }

  add(text: string): void {
    this.code.push(text);
    this.size += text.length;
  }

  /** Declares `name`, and returns it. */
  external(type: string, name: string): string {
    this.declarations.add(`extern ${type} ${name};`);
    return name;
  }

  declare(declaration: string): void {
    this.declarations.add(declaration);
  }

  /** Defines `name` ahead of the code, the first time it is asked for, and returns it. */
  define(name: string, definition: () => string): string {
    if (!this.data.has(name)) this.data.set(name, definition());
    return name;
  }

  newSite(ways = 1): string {
    const name = `site${this.siteCount++}`;
    this.declarations.add(`static Cache ${name}[${ways}];`);
    return name;
  }

  /** The arguments are C literals. Units that count the same exit share one counter. */
  exitCounter(reason: string, path: string, line: number): string {
    const name = `exits_${contentName(`${reason}${path}${line}`)}`;
    return `&${this.define(name, () => `__attribute__((weak)) ExitCounter ${name} = {${reason}, ${path}, ${line}};`)}`;
  }

  backoffSymbol(func: string): string {
    return this.define(`backoff_${func}`, () => `__attribute__((weak)) Backoff backoff_${func};`);
  }

  backoff(func: string): string {
    return `&${this.backoffSymbol(func)}`;
  }

  entry(func: string): string {
    return this.external("Entry", `f_${func}`);
  }

  codeOf(func: string): string {
    return `&${this.external("const Code", `code_${func}`)}`;
  }

  variable(name: string): string {
    return this.external("Value", `var_${name}`);
  }

  stringSymbol(text: string, asAtom = isAtomText(text)): string {
    if (asAtom) {
      this.atoms.add(text);
      return atomSymbol(text);
    }
    const name = `text_${contentName(text)}`;
    return this.define(name, () => `__attribute__((weak)) String ${name} = ${cString(text, false)};`);
  }

  /** A `String *`. */
  string(text: string, asAtom = isAtomText(text)): string {
    const name = this.stringSymbol(text, asAtom);
    return `&${asAtom ? this.external("String", name) : name}`;
  }

  key(key: Key): string {
    return key.startsWith("\0") ? this.constant(constantOfKey(key)) : `(Value)${this.string(key, true)}`;
  }

  /** A `Value`, fit for a static initializer. */
  constant(value: Constant): string {
    if (value === undefined) return "UNDEFINED";
    if (value === null) return "NULL_VALUE";
    if (typeof value === "boolean") return value ? "TRUE_VALUE" : "FALSE_VALUE";
    if (typeof value === "number") return cBoxedNumber(value);
    if (typeof value === "string") return `(Value)${this.string(value)}`;
    if (value.cell === "hole") return "HOLE";
    return `(Value)&${this.external({ closure: "Function", builtin: "Builtin", symbol: "Symbol" }[value.cell], `${value.cell}_${value.name}`)}`;
  }

  /** A `Shape *`. */
  shape(shape: ShapeSpec): string {
    return `&${this.shapeSymbol(shape)}`;
  }

  /** Each unit that uses a shape defines it, and the linker keeps one. */
  shapeSymbol(shape: ShapeSpec): string {
    const name = `shape_${contentName(JSON.stringify([shape.keys, shape.reps, shape.capacity, shape.owner]))}`;
    const mask = (rep: string): string =>
      `0x${shape.reps.reduce((bits, each, index) => (each === rep ? bits | (1n << BigInt(index)) : bits), 0n).toString(16)}`;
    const flags = shape.keys.some((key) => key.startsWith("\0")) ? "SHAPE_TYPED | SHAPE_IRREGULAR" : "SHAPE_TYPED";
    return this.define(name, () => {
      const fields = [
        `.proto = ${shape.owner ? "0" : this.constant({ cell: "builtin", name: "ObjectPrototype" })}`,
        `.int_fields = ${mask("int")}, .double_fields = ${mask("double")}`,
        `.keys = (const Value[]){${shape.keys.map((key) => this.key(key)).join(", ") || "0"}}`,
        `.count = ${shape.keys.length}, .capacity = ${shape.capacity}, .words = ${shape.capacity + 1}`,
      ];
      return `__attribute__((weak)) Shape ${name} = {${fields.join(", ")}, .kind = KIND_OBJECT, .flags = ${flags}};`;
    });
  }

  toString(): string {
    return [
      `#include "${this.speed === "fast" ? "fast.h" : "ingot.h"}"`,
      ...this.declarations,
      ...this.data.values(),
      ...this.code,
      "",
    ].join("\n");
  }
}
