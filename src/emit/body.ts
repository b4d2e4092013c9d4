// The blocks of one graph as the statements of one C function.
import { type Block, type Func, type Graph, type Inst, isConstant, REGISTER_ARGUMENTS } from "../ir/ir.ts";
import { isInt, isStaticCell, isSubtype, type Rep, Type } from "../ir/types.ts";
import { placeOf } from "../report/reasons.ts";
import { C_TYPES, cDouble, lineDirective } from "./c-text.ts";
import { typeTest } from "./type-tests.ts";
import { type CUnit, prototypeOf } from "./unit.ts";

/** As in runtime/ways.h. */
const WAY_COUNT = 16;
/** Follows a call that carries on the same function elsewhere, and so is no frame of a stack trace. */
export const NO_FRAME_MARK = "MARK_POSITION(NO_FRAME);";

/** It counts from the function's start, so that an edit above the function leaves its C as it was. */
export function positionIn(func: Func, position: number): string {
  return `POSITION(code_${func.name}, ${position - func.info.start})`;
}

export function convert(expression: string, from: Rep, to: Rep, type: Type): string {
  if (from === to) return expression;
  if (to === "value") return `box_${from}(${expression})`;
  if (from !== "value")
    return to === "bool" && from === "double"
      ? `(__builtin_fabs(${expression}) > 0)`
      : `((${C_TYPES[to]})(${expression}))`;
  if (to === "bool")
    return isSubtype(type, Type.Boolean | Type.Nullish)
      ? `(${expression} == TRUE_VALUE)`
      : `rt_to_boolean(${expression})`;
  return `${to === "int" ? "unbox_int" : "unbox_number"}(${expression})`;
}

export function parameter(index: number): string {
  return index < REGISTER_ARGUMENTS ? `a${index}` : `(argc > ${index} ? more[${index}] : UNDEFINED)`;
}

export class BodyWriter {
  protected readonly lines: string[] = [];
  private readonly locals = new Map<string, Set<string>>();

  constructor(
    protected readonly unit: CUnit,
    readonly func: Func,
    protected readonly graph: Graph = func,
  ) {}

  /** The statements so far, after the declarations that they need. */
  toString(): string {
    const declarations = Array.from(
      this.locals,
      ([type, names]) => `${type} ${[...names].join(type.endsWith("*") ? ", *" : ", ")};`,
    );
    return [...declarations, ...this.lines].map((line) => `  ${line}\n`).join("");
  }

  writeBlocks(): void {
    for (const block of this.graph.blocks) {
      this.lines.push(`b${block.id}:;`);
      this.startBlock(block);
      for (const inst of block.insts) {
        const first = this.lines.length;
        this.writeInst(inst);
        if (this.unit.instruments.debug) this.markLines(first, inst);
      }
    }
  }

  /** Gives the statements from `first` on the source line of `inst`, or of the call that inlined it from the library. */
  private markLines(first: number, inst: Inst): void {
    const place = placeOf(inst.origin ?? { func: this.func }, inst.position);
    if (place)
      this.lines.push(
        ...this.lines.splice(first).flatMap((line) => [lineDirective(place.source, place.position), line]),
      );
  }

  protected startBlock(block: Block): void {
    this.count("generic_steps", block.insts.length);
  }

  protected local(type: string, name: string): string {
    this.locals.set(type, (this.locals.get(type) ?? new Set<string>()).add(name));
    return name;
  }

  /** Where a value is kept, and in what form. */
  protected home(inst: Inst): [lvalue: string, rep: Rep] {
    return [this.local(C_TYPES[inst.rep], `v${inst.id}`), inst.rep];
  }

  /** The library boxes a whole number as an integer, which keeps its generic callers on their integer paths. */
  private convert(expression: string, from: Rep, to: Rep, type: Type): string {
    const mayBeWhole = from === "double" && to === "value" && !this.func.source;
    return mayBeWhole ? `rt_box_number(${expression})` : convert(expression, from, to, type);
  }

  protected use(inst: Inst, rep: Rep = "value"): string {
    if (!isConstant(inst)) {
      const converted = this.convert(...this.home(inst), rep, inst.type);
      return this.isInline ? converted.replace(/^rt_to_boolean/, "truthy") : converted;
    }
    const { value } = inst.aux;
    if (rep === "bool") return String(Boolean(value));
    if (rep !== "value" && typeof value === "boolean") return convert(String(value), "bool", rep, inst.type);
    if (rep === "value" || typeof value !== "number")
      return convert(this.unit.constant(value), "value", rep, inst.type);
    // A number that is no integer is wanted as one only on a path that never runs.
    return rep === "int" ? `(${isInt(value) ? value : 0}l)` : cDouble(value);
  }

  protected assign(inst: Inst, expression: string, rep: Rep = inst.info.result): void {
    if (rep === "none") return void this.lines.push(`${expression};`);
    const [lvalue, kept] = this.home(inst);
    this.lines.push(`${lvalue} = ${this.convert(expression, rep, kept, inst.type)};`);
  }

  protected list(values: readonly Inst[]): string {
    return values.length === 0 ? "NULL" : `(Value[]){${values.map((value) => this.use(value)).join(", ")}}`;
  }

  /** Hot code, generic or fast, has the common case of each generic op inline. */
  private get isInline(): boolean {
    return this.unit.speed === "fast";
  }

  private templateOf({ info }: Inst): string {
    return (this.isInline && info.inlineC) || info.c!;
  }

  protected fill(inst: Inst, template: string): string {
    const { args } = inst;
    return template.replace(/\$([a-zA-Z]*)(\d*)/g, (_, word: string, digits: string) => {
      const index = Number(digits);
      if (word === "") return this.use(args[index], inst.info.args?.[index]);
      if (word === "count") return String(args.length - index);
      return word === "list" ? this.list(args.slice(index)) : this.placeholder(inst, word);
    });
  }

  protected placeholder(inst: Inst, word: string): string {
    const { aux } = inst;
    switch (word) {
      case "key":
        return this.unit.key(aux.key!);
      case "site":
      case "sitePair":
        return this.unit.newSite(aux.likely === "VARIED" ? WAY_COUNT : word === "site" ? 1 : 2);
      case "likely":
        return aux.likely ? `_${aux.likely}` : "";
      case "privateSite":
        return aux.key === undefined ? "NULL" : this.unit.newSite();
      case "sloppy":
        return aux.sloppy ? "_sloppy" : "";
      case "global":
        return this.unit.variable(aux.variable!);
      case "code":
        return this.unit.codeOf(aux.func!);
      case "shape":
        return this.unit.shape(aux.shape!);
      case "value":
        return this.unit.constant(aux.value);
      case "mark":
        return this.positionMark(inst);
      default:
        return String(aux[word as "index" | "kind"]);
    }
  }

  /** For `--stats`. */
  protected count(counter: string, amount = 1): void {
    if (this.unit.instruments.stats && this.func.source) this.lines.push(`rt_stats.${counter} += ${amount};`);
  }

  /** The statement that follows a call, so that a stack trace can find its place in the source. */
  protected positionMark(inst: Inst): string {
    return this.func.source ? `MARK_POSITION(${positionIn(this.func, inst.position)});` : "";
  }

  protected callExpression([callee, self, ...args]: readonly Inst[]): string {
    const known = isConstant(callee) && isStaticCell(callee.aux.value, "closure") ? callee.aux.value.name : undefined;
    const head = `${this.use(callee)}, ${this.use(self)}`;
    if (known === undefined && this.isInline) return this.entryCall(`entry_of(${this.use(callee)})`, head, args);
    if (known === undefined) {
      if (args.length > REGISTER_ARGUMENTS) return `rt_call(${head}, ${args.length}, ${this.list(args)})`;
      return `rt_call${args.length}(${[head, ...args.map((arg) => this.use(arg))].join(", ")})`;
    }
    return this.entryCall(this.unit.entry(known), head, args);
  }

  /** Leaves out what the callee does not read: see prepare/direct-calls.ts. */
  private directCall({ args: [, , ...args], aux }: Inst): string {
    if (aux.index === undefined) return this.entryCall(this.unit.entry(aux.func!), "UNREAD, UNREAD", args);
    const passed = Array.from({ length: REGISTER_ARGUMENTS }, (_, index) =>
      index >= aux.index! ? "UNREAD" : args[index] ? this.use(args[index]) : "UNDEFINED",
    );
    return `${this.unit.entry(aux.func!)}(UNREAD, UNREAD, UNREAD, ${passed.join(", ")})`;
  }

  protected entryCall(entry: string, head: string, args: readonly Inst[]): string {
    const first = Array.from({ length: REGISTER_ARGUMENTS }, (_, index) =>
      args[index] ? this.use(args[index]) : "UNDEFINED",
    );
    const call = `${entry}(${head}, ${args.length}, ${first.join(", ")})`;
    return args.length > REGISTER_ARGUMENTS ? `(rt_arguments = ${this.list(args)}, ${call})` : call;
  }

  private intrinsicCall(inst: Inst): string {
    const intrinsic = inst.aux.intrinsic!;
    if (!intrinsic.inline) this.unit.declare(prototypeOf(intrinsic));
    const call = `${intrinsic.cName}(${inst.args.map((arg, index) => this.use(arg, intrinsic.args[index])).join(", ")})`;
    return intrinsic.result === "double" ? `purify(${call})` : call;
  }

  private condition(test: Inst): string {
    const expectation =
      test.op === "InBounds" ? "likely" : test.op === "IsType" && test.aux.types === Type.Hole ? "unlikely" : "";
    return `${expectation}(${this.use(test, "bool")})`;
  }

  protected edge(from: Block, to: Block): string {
    const index = to.preds.indexOf(from);
    const moves = to.phis
      .filter((phi) => phi.args[index] !== phi)
      .map((phi) => ({ source: phi.args[index], home: this.home(phi) }));
    const reads = moves.map(({ source, home }, i) => `${C_TYPES[home[1]]} t${i} = ${this.use(source, home[1])}; `);
    const writes = moves.map(({ home }, i) => `${home[0]} = t${i}; `);
    return moves.length === 0 ? `goto b${to.id};` : `{ ${reads.join("")}${writes.join("")}goto b${to.id}; }`;
  }

  protected writeInst(inst: Inst): void {
    const block = inst.block!;
    switch (inst.op) {
      case "Jump":
      case "Try":
        return void this.lines.push(this.edge(block, block.succs[0]));
      case "Branch":
        return void this.lines.push(
          `if (${this.condition(inst.args[0])}) ${this.edge(block, block.succs[0])} else ${this.edge(block, block.succs[1])}`,
        );
      case "Return":
        return void this.lines.push(`return ${this.use(inst.args[0])};`);
      case "Param":
        return this.assign(inst, parameter(inst.aux.index!));
      case "IsType":
        return this.assign(inst, typeTest(this.use(inst.args[0]), inst.aux.types!));
      case "CheckInitialized": {
        const fail = `rt_throw_uninitialized(${this.unit.constant(inst.aux.key)}); ${this.positionMark(inst)} __builtin_unreachable();`;
        this.lines.push(`if (unlikely(${this.use(inst.args[0])} == HOLE)) { ${fail} }`);
        return this.assign(inst, this.use(inst.args[0]));
      }
      case "Call":
        this.assign(inst, inst.aux.func ? this.directCall(inst) : this.callExpression(inst.args));
        break;
      case "Intrinsic":
        this.assign(inst, this.intrinsicCall(inst));
        break;
      default:
        this.assign(inst, this.fill(inst, this.templateOf(inst)));
    }
    if (inst.info.throws && inst.op !== "Call") this.count("runtime_calls");
    const mark = inst.info.throws && !inst.info.terminator ? this.positionMark(inst) : "";
    if (mark) this.lines.push(mark);
  }
}
