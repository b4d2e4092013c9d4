// A fast version as a C function.
import { Kind } from "../../layout/kinds.ts";
import { displayPath, locate } from "../diagnostics/format.ts";
import { type Block, type Func, type Inst, type Origin } from "../ir/ir.ts";
import type { Rep } from "../ir/types.ts";
import { hasBarrier } from "../opt/barriers.ts";
import type { FastGraph, Signature } from "../opt/fast-graph.ts";
import { INT32, UINT32, within } from "../opt/range-analysis.ts";
import { elementRep } from "../opt/specialize/elements.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { blockForStackCheck } from "../prepare/stack-check.ts";
import { exitReason, placeOf } from "../report/reasons.ts";
import { BodyWriter, NO_FRAME_MARK, positionIn } from "./body.ts";
import { C_TYPES, contentName, cUtf8 } from "./c-text.ts";
import { ExitWriter } from "./exits.ts";
import { handlerStore, loopSymbol } from "./resumable.ts";
import { typeTest } from "./type-tests.ts";
import type { CUnit } from "./unit.ts";

const TYPED_ELEMENTS: Partial<Record<Kind, string>> = {
  [Kind.Int8Array]: "int8_t",
  [Kind.Uint8Array]: "uint8_t",
  [Kind.Uint8ClampedArray]: "uint8_t",
  [Kind.Int16Array]: "int16_t",
  [Kind.Uint16Array]: "uint16_t",
  [Kind.Int32Array]: "int32_t",
  [Kind.Uint32Array]: "uint32_t",
  [Kind.Float32Array]: "float",
  [Kind.Float64Array]: "double",
};

/** A boolean result needs room for a third answer. */
const resultType = (rep: Rep): string => C_TYPES[rep === "bool" ? "int" : rep];

export function fastPrototype(name: string, { parameters, result }: Signature): string {
  return `${resultType(result)} fast_${name}(${parameters.map((rep, index) => `${C_TYPES[rep]} p${index}`).join(", ") || "void"})`;
}

export class FastWriter extends BodyWriter {
  /** By state and by the guard whose array the exit widens. */
  private readonly exits = new Map<string, [state: Inst, guard: Inst | undefined]>();

  private stackCheck: Block | undefined;

  constructor(
    unit: CUnit,
    private readonly plan: ProgramPlan,
    private readonly fast: FastGraph,
  ) {
    super(unit, fast.func, fast);
  }

  /** A loop's generic caller has done so. */
  protected get checksStack(): boolean {
    return !this.fast.loop;
  }

  override writeBlocks(): void {
    if (this.checksStack) this.stackCheck = blockForStackCheck(this.fast);
    if (this.fast.fallback) this.writeFallback(this.fast.fallback);
    this.count("fast_entries");
    super.writeBlocks();
    for (const [label, [state, guard]] of this.exits)
      this.lines.push(`${label}: __attribute__((cold)); ${this.handOver(state, guard, true)}`);
  }

  private writeFallback(wary: FastGraph): void {
    const name = this.unit.define(`wary_${loopSymbol(wary)}`, () => {
      const writer = new FastWriter(this.unit, this.plan, wary);
      writer.writeBlocks();
      return `PROGRAM_CODE __attribute__((noinline)) static int wary_${loopSymbol(wary)}(Value *frame) {\n${writer.toString()}}`;
    });
    const takesOver = this.unit.instruments.failGuards ? "guard_is_due_to_fail()" : `is_backing_off(${this.backoff})`;
    this.lines.push(`if (${takesOver}) { int entry = ${name}(frame); ${NO_FRAME_MARK} return entry; }`);
  }

  /** What thick exits set: the loop's own switch to its wary version, or else the function's to generic code. */
  protected get backoff(): string {
    return this.unit.backoff(this.fast.fallback ? loopSymbol(this.fast) : this.func.name);
  }

  protected override startBlock(block: Block): void {
    if (block === this.stackCheck) this.lines.push("CHECK_STACK();");
    this.count("fast_steps", block.insts.filter(({ rep }) => rep !== "state").length);
  }

  protected override home(inst: Inst): [string, Rep] {
    const name = `v${inst.id}`;
    if (inst.op === "CallFast") return [this.local(resultType(inst.rep), name), inst.rep];
    const narrowed =
      inst.range && (within(inst.range, INT32) ? "int32_t" : within(inst.range, UINT32) ? "uint32_t" : undefined);
    return [this.local(narrowed ?? C_TYPES[inst.rep], name), inst.rep];
  }

  protected override use(inst: Inst, rep: Rep = "value"): string {
    return rep === "int" && inst.rep === "int" ? `(int64_t)${super.use(inst, rep)}` : super.use(inst, rep);
  }

  protected override positionMark(inst: Inst): string {
    const entries: string[] = [];
    let at: Origin["caller"] = { origin: inst.origin!, position: inst.position };
    for (; at; at = at.origin.caller) if (at.origin.func.source) entries.push(positionIn(at.origin.func, at.position));
    return entries.length > 0 ? `MARK_POSITION(${entries.join('","')});` : "";
  }

  protected override placeholder(inst: Inst, word: string): string {
    const { aux, args } = inst;
    switch (word) {
      case "typeTest":
        return typeTest(this.use(args[0]), aux.types!);
      case "fieldRep":
        return `REP_${aux.shape!.reps[aux.index!].toUpperCase()}`;
      case "isExpected":
        return `!is_odd_${inst.rep}(${this.home(args[0])[0]})`;
      case "result":
        return this.home(inst)[0];
      case "element": {
        const rep = elementRep(aux.kind!);
        return `${rep === "double" ? "bits_of_double" : ""}(${this.use(args.at(-1)!, rep)})`;
      }
      case "keepsSign":
        return String(!aux.ignoresZeroSign);
      case "holder":
        if (aux.holder) return this.unit.constant({ cell: "builtin", name: aux.holder });
        if (aux.maker) return `rt_prototype_for(${this.unit.shape(aux.shape!)}, ${this.unit.constant(aux.maker)})`;
        return `(${this.unit.shape(aux.shape!)})->proto`;
      case "expected":
        return aux.func ? `0, ${this.unit.codeOf(aux.func)}` : `${this.unit.constant(aux.value)}, NULL`;
      case "protector": {
        const name = `protector_${contentName([inst.op, this.placeholder(inst, "holder"), aux.key, this.placeholder(inst, "expected")].join())}`;
        return `&${this.unit.define(name, () => `static Cache ${name};`)}`;
      }
      default:
        return super.placeholder(inst, word);
    }
  }

  private handOver(state: Inst, guard: Inst | undefined, failed: boolean): string {
    const [stores, program] = new ExitWriter(this.unit, this.plan, (inst, rep) =>
      inst.op === "CallFast" ? this.home(inst)[0] : this.use(inst, rep),
    ).write(state, guard);
    // Guards that are made to fail must go on being run.
    const backoff = failed && !this.unit.instruments.failGuards ? this.backoff : "NULL";
    return `{ ${stores}${this.exitCall(program, backoff)} }`;
  }

  protected exitCall(program: string, backoff: string): string {
    const mark = this.func.source ? NO_FRAME_MARK : "";
    if (this.fast.loop) return `int entry = rt_exit_loop(${program}, frame, ${backoff}); ${mark} return entry;`;
    const { result } = this.plan.of(this.func).signature!;
    return `Value result = rt_exit_function(${program}, ${backoff}); ${mark} return ${result === "value" ? "result" : `rt_result_as_${result}(result)`};`;
  }

  private exitTo(inst: Inst): string {
    const guard = inst.op === "CheckKind" && inst.aux.kind !== Kind.ArrayInt ? inst : undefined;
    const label = `exit${inst.state!.id}${guard ? `_${guard.id}` : ""}`;
    this.exits.set(label, [inst.state!, guard]);
    const place = this.unit.instruments.stats ? placeOf(inst.origin, inst.position) : undefined;
    if (!place) return `goto ${label};`;
    return `{ rt_count_exit(${this.unit.exitCounter(cUtf8(exitReason(inst)), cUtf8(displayPath(place.source.path)), locate(place.source, place.position).line)}); goto ${label}; }`;
  }

  private writeCheck(inst: Inst): void {
    const { failGuards } = this.unit.instruments;
    this.count("guards_run");
    const forced = failGuards ? ` || guard_is_due_to_fail()` : "";
    this.lines.push(`if (unlikely(!(${this.fill(inst, inst.info.check!)})${forced})) ${this.exitTo(inst)}`);
  }

  private word(address: string, rep: Rep): string {
    return `*(${C_TYPES[rep]} *)(${address})`;
  }

  private store(inst: Inst, address: string, rep: Rep): void {
    const value = this.use(inst.args.at(-1)!, rep);
    if (hasBarrier(inst)) this.count("barriers_run");
    this.lines.push(hasBarrier(inst) ? `gc_store(${address}, ${value});` : `${this.word(address, rep)} = ${value};`);
  }

  private allocate(
    inst: Inst,
    allocation: string,
    first: string,
    reps: (index: number) => Rep,
    size = inst.args.length,
  ): void {
    this.assign(inst, allocation);
    for (let index = 0; index < size; index++) {
      const arg = inst.args[index];
      this.lines.push(
        `${this.word(`(Value *)${this.use(inst)} + ${first} + ${index}`, arg ? reps(index) : "value")} = ${arg ? this.use(arg, reps(index)) : 0};`,
      );
    }
  }

  /** Returns whether the op is one that touches memory in a representation of its own. */
  private writeMemoryOp(inst: Inst): boolean {
    const { op, aux, args } = inst;
    const { shape, kind } = aux;
    const item = (): string => `(Value *)${this.use(args[0])} + 1 + ${aux.index}`;
    const element = (type = "Value"): string =>
      `(${type} *)${this.use(args[0], "pointer")} + ${this.use(args[1], "int")}`;
    const ifPresent = (load: string): string =>
      args[2] ? `(${this.use(args[1], "int")} + 0ul < ${this.use(args[2], "int")} ? ${load} : 0)` : load;
    if (op === "LoadField") this.assign(inst, this.word(item(), inst.rep), inst.rep);
    else if (op === "StoreField" || op === "StoreEnv") this.store(inst, item(), shape?.reps[aux.index!] ?? "value");
    else if (op === "LoadElement") this.assign(inst, ifPresent(this.word(element(), inst.rep)), inst.rep);
    else if (op === "StoreElement") this.store(inst, element(), elementRep(kind!));
    else if (op === "Push") this.store(inst, `extend_array(${this.use(args[0])})`, elementRep(kind!));
    else if (op === "LoadTyped")
      this.assign(
        inst,
        ifPresent(
          `${inst.rep === "double" && !aux.staysUnboxed ? "purify" : ""}(*(${element(TYPED_ELEMENTS[kind!])}))`,
        ),
        inst.rep,
      );
    else if (op === "StoreTyped")
      this.lines.push(`*(${element(TYPED_ELEMENTS[kind!])}) = ${this.typedItem(args[2], kind!)};`);
    else if (op === "AllocateEnv")
      this.allocate(
        inst,
        `allocate_cell(${args.length + 1}, STORAGE_HEADER(${args.length}, KIND_VALUES))`,
        "1",
        () => "value",
      );
    else if (op === "AllocateArray")
      this.allocate(
        inst,
        args.length > 0 ? `allocate_array(${kind}, ${args.length})` : `new_empty_array(${kind})`,
        "sizeof(Array) / 8 + 1",
        () => elementRep(kind!),
      );
    else if (op !== "AllocateObject") return false;
    else
      this.allocate(
        inst,
        `allocate_cell(${shape!.capacity + 1}, HEADER(${this.unit.shape(shape!)}, KIND_OBJECT))`,
        "1",
        (index) => shape!.reps[index],
        shape!.capacity,
      );
    return true;
  }

  private typedItem(value: Inst, kind: Kind): string {
    if (kind === Kind.Uint8ClampedArray) return `clamp_to_byte(${this.use(value, "double")})`;
    return this.use(value, kind >= Kind.Float16Array ? "double" : "int");
  }

  private writeDirectCall(inst: Inst): void {
    const target = this.plan.funcNamed(inst.aux.func!);
    const { signature } = this.plan.of(target);
    const args = inst.args.map((arg, index) => this.use(arg, signature!.parameters[index]));
    this.unit.declare(`${fastPrototype(target.name, signature!)};`);
    this.lines.push(`${this.home(inst)[0]} = fast_${target.name}(${args.join(", ")});`, this.positionMark(inst));
  }

  private frameSlot(func: Func, { op, aux }: Inst): string {
    const frame = this.plan.of(func).frame!;
    return `frame[${op.endsWith("Slot") ? frame.slots.get(aux.generic!) : frame.firstVariable + aux.index!}]`;
  }

  protected override writeInst(inst: Inst): void {
    const { op, info, args, state } = inst;
    if (inst.rep === "state" || this.writeMemoryOp(inst)) return;
    switch (op) {
      case "Param":
        return this.assign(inst, `p${inst.aux.index}`, inst.rep);
      case "Narrow":
        return this.assign(inst, this.use(args[0], inst.rep), inst.rep);
      case "LoadSlot":
      case "LoadVariable":
        return this.assign(inst, this.frameSlot(this.func, inst));
      case "StoreSlot":
      case "StoreVariable":
        return void this.lines.push(`${this.frameSlot(this.func, inst)} = ${this.use(args[0])};`);
      case "SetHandler":
        return void this.lines.push(handlerStore(this.plan.of(this.func).frame!, inst.aux.generic!.block!));
      case "Exit":
        return void this.lines.push(this.exitTo(inst));
      case "Leave":
        return void this.lines.push(this.handOver(state!, undefined, false));
      case "Return":
        return void this.lines.push(`return ${this.use(args[0], this.plan.of(this.func).signature!.result)};`);
      case "CallFast":
        return this.writeDirectCall(inst);
    }
    if (!info.check) return super.writeInst(inst);
    if (state && (info.checksFirst || !info.c)) this.writeCheck(inst);
    if (op === "CheckResult") this.assign(inst, this.home(args[0])[0], inst.rep);
    else if (op === "CheckPresent") this.assign(inst, this.use(args[0], inst.rep), inst.rep);
    else if (info.c) this.assign(inst, this.fill(inst, info.c));
    if (state && !info.checksFirst && info.c) this.writeCheck(inst);
  }
}
