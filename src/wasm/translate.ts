// Translates a function that has been validated to low-level IR, in one pass.
//
// A throw is a long jump, which the low-level IR knows nothing of. So a call inside a `try` goes through a helper that
// catches, and gives the exception as its result. From there on, exceptions are ordinary branches.
import { type Case, doubleOfBits, word } from "../lir/builder.ts";
import { below, Comparison, type Condition, differs, equal, Negation, not } from "../lir/conditions.ts";
import type { Label } from "../lir/image.ts";
import { Address, BasicBlock, Format, Opcode, type Operand, type Procedure, STACK_POINTER } from "../lir/lir.ts";
import { type Access, ACCESSES } from "./accesses.ts";
import {
  type Callee,
  callFunction,
  loadSlots,
  prepareCall,
  receiveArguments,
  resultBankOf,
  returnResults,
  storeSlots,
} from "./calls.ts";
import { Context } from "./context.ts";
import { type CatchClause, InstructionReader, Op } from "./instructions.ts";
import { I32_EQZ } from "./integers.ts";
import { Join, Joins, type State } from "./joins.ts";
import { shuffle, zeros } from "./lanes.ts";
import { type ContextLayout, ExceptionItem, Helper, Service, Trap } from "./layout.ts";
import { int32, Machine, type ModuleImage, narrow, NULL } from "./machine.ts";
import { type FunctionType, isReference, ValueType, type WasmModule } from "./module.ts";
import type { Operator, StackValue } from "./operator.ts";
import { OPERATORS } from "./operators.ts";
import { Reader } from "./reader.ts";
import { type Survey, validateFunction } from "./validate.ts";

/** How often a loop is taken to go round, and the most that nesting can make of that. */
const LOOP_FACTOR = 8;
const MAX_FREQUENCY = LOOP_FACTOR ** 7;
const OPENERS = new Set([Op.Block, Op.Loop, Op.If, Op.Try, Op.TryTable]);
const SEPARATORS = new Set([Op.Else, Op.Catch, Op.CatchAll]);

/** What the functions of one module share. */
export interface Surroundings {
  readonly module: WasmModule;
  readonly layout: ContextLayout;
  readonly shared: ModuleImage;
  labelOfFunction(index: number): Label;
  labelOfEntry(type: number): Label;
}

class Frame {
  /** Of an `if` that has not reached its `else`. */
  otherwise: { readonly block: BasicBlock; readonly state: State } | undefined = undefined;
  /** Where exceptions go that are thrown here, or that the `catch` before did not match. Each takes the exception. */
  handler: Join | undefined = undefined;
  unmatched: Join | undefined = undefined;
  caught: Operand = NULL;
  clauses: readonly CatchClause[] = [];

  constructor(
    readonly isLoop: boolean,
    readonly type: FunctionType,
    readonly height: number,
    /** Where a branch to it goes. */
    readonly target: Join,
    /** Of the code around it. */
    readonly frequency: number,
  ) {}
}

const bitsOf = (bytes: Uint8Array): bigint => bytes.reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n);
const isCondition = (value: StackValue): value is Comparison | Negation =>
  value instanceof Comparison || value instanceof Negation;

class Translator {
  private readonly m: Machine;
  private readonly module: WasmModule;
  private readonly type: FunctionType;
  private readonly context: Context;
  private readonly joins: Joins;
  private readonly code: InstructionReader;
  private readonly stack: StackValue[] = [];
  private readonly frames: Frame[] = [];
  private locals: readonly Operand[] = [];
  /** The same list, unless an edge has it too. */
  private ownLocals: Operand[] | undefined = undefined;
  private isReachable = true;

  constructor(
    private readonly around: Surroundings,
    index: number,
    private readonly survey: Survey,
  ) {
    const module = (this.module = around.module);
    this.type = module.typeOfFunction(index);
    this.m = new Machine(around.shared, around.labelOfFunction(index), resultBankOf(this.type));
    this.context = new Context(this.m, around.layout);
    this.joins = new Joins(this.m);
    this.code = new InstructionReader(new Reader(module.bytes, survey.codeStart, module.bytes.length), module.types);
  }

  run(): Procedure {
    const { m, type } = this;
    this.begin();
    while (this.frames.length > 0) this.translate(this.isReachable ? this.code.next() : this.skipUnreachable());
    if (this.isReachable) returnResults(m, type, this.popAll(type.results.length));
    m.writeTraps();
    this.joins.finish();
    return m.procedure;
  }

  private begin(): void {
    const { m, type, survey } = this;
    const args = receiveArguments(m, type);
    const vector = survey.locals.includes(ValueType.V128) ? m.copy(zeros(m)) : 0;
    const zeroOf = (local: ValueType): Operand => {
      if (local === ValueType.F32 || local === ValueType.F64) return doubleOfBits(0n);
      return local === ValueType.V128 ? vector : isReference(local) ? NULL : 0;
    };
    this.locals = survey.locals.map((local, index) => args[index] ?? zeroOf(local));
    if (survey.makesCalls) m.trapIf(below(STACK_POINTER, m.helper(Helper.StackLimit)), Trap.StackOverflow);
    if (this.module.memories.length > 0) this.context.loadFirstBase();
    this.enter({ params: [], results: type.results });
  }

  /** Gives the instruction at which code may be reachable again. */
  private skipUnreachable(): number {
    for (let depth = 0; ;) {
      const op = this.code.next();
      const closes = op === Op.End || op === Op.Delegate;
      if (depth === 0 && (closes || SEPARATORS.has(op))) return op;
      depth += OPENERS.has(op) ? 1 : closes ? -1 : 0;
    }
  }

  // The stack.

  private operandOf(value: StackValue): Operand {
    return isCondition(value) ? this.m.truthOf(value) : value;
  }

  private pop(): Operand {
    return this.operandOf(this.stack.pop()!);
  }

  private popAll(count: number): Operand[] {
    return this.stack.splice(this.stack.length - count).map((value) => this.operandOf(value));
  }

  private peekAll(count: number): Operand[] {
    const values = this.popAll(count);
    this.pushAll(values);
    return values;
  }

  private pushAll(values: readonly Operand[]): void {
    for (const value of values) this.stack.push(value);
  }

  private popCondition(): Condition {
    const value = this.stack.pop()!;
    return isCondition(value) ? value : differs(narrow(value), 0, Format.U32);
  }

  private pushResult(result: Operand | Condition): void {
    this.stack.push(typeof result === "boolean" ? Number(result) : (result as StackValue));
  }

  private setLocal(index: number, value: Operand): void {
    this.locals = this.ownLocals ??= this.locals.slice();
    this.ownLocals[index] = value;
  }

  // Control.

  private stateWith(values: readonly Operand[]): State {
    this.ownLocals = undefined;
    return { locals: this.locals, values };
  }

  private resume({ locals, values }: State, height: number): void {
    this.locals = locals;
    this.ownLocals = undefined;
    this.stack.length = height;
    this.pushAll(values);
    this.isReachable = true;
  }

  private arrive(join: Join | undefined, height: number): boolean {
    this.isReachable = false;
    if (join && join.edges.length > 0) this.resume(this.joins.arrive(join), height);
    return this.isReachable;
  }

  private frameAt(depth: number): Frame {
    return this.frames[this.frames.length - 1 - depth];
  }

  private valuesFor({ isLoop, type }: Frame): Operand[] {
    return this.peekAll((isLoop ? type.params : type.results).length);
  }

  private jump(to: Join, values: readonly Operand[]): void {
    this.joins.jump(to, this.stateWith(values));
    this.isReachable = false;
  }

  /** `leave` must end its block. */
  private leaveIf(condition: Condition, leave: () => void): void {
    const next = this.m.newBlock();
    this.m.jumpUnless(condition, next);
    leave();
    this.m.bind(next);
    this.isReachable = true;
  }

  private enter(type: FunctionType, isLoop = false): Frame {
    const { frequency } = this.m.block;
    const target = new Join(
      new BasicBlock(isLoop ? Math.min(frequency * LOOP_FACTOR, MAX_FREQUENCY) : frequency, false),
    );
    const frame = new Frame(isLoop, type, this.stack.length - type.params.length, target, frequency);
    this.frames.push(frame);
    return frame;
  }

  private enterLoop(): void {
    const frame = this.enter(this.code.blockType, true);
    const [from, to] = this.survey.loops.get(this.code.reader.at)!;
    frame.target.block.startsLoop = true;
    this.jump(frame.target, this.valuesFor(frame));
    this.resume(this.joins.arriveInLoop(frame.target, new Set(this.survey.assignments.slice(from, to))), frame.height);
  }

  private enterIf(): void {
    const condition = this.popCondition();
    const frame = this.enter(this.code.blockType);
    frame.otherwise = { state: this.stateWith(this.peekAll(frame.type.params.length)), block: this.m.newBlock() };
    this.m.jumpUnless(condition, frame.otherwise.block);
  }

  private endArm(frame: Frame): void {
    if (this.isReachable) this.jump(frame.target, this.valuesFor(frame));
  }

  private enterElse(frame: Frame): void {
    this.endArm(frame);
    this.m.bind(frame.otherwise!.block);
    this.resume(frame.otherwise!.state, frame.height);
    frame.otherwise = undefined;
  }

  /** `depth` is where exceptions go that nothing here catches. */
  private end(depth: number): void {
    const frame = this.frameAt(0);
    if (frame.otherwise) this.enterElse(frame);
    this.frames.pop();
    if (frame.isLoop) return this.isReachable ? this.m.bind(new BasicBlock(frame.frequency, false)) : undefined;
    const thrown = frame.handler ?? frame.unmatched;
    if (frame.target.edges.length === 0 && !thrown) return;
    this.endArm(frame);
    if (this.arrive(thrown, frame.height)) this.dispatch(this.pop(), frame.clauses, depth);
    this.arrive(frame.target, frame.height);
  }

  private branchByTable(): void {
    const { m } = this;
    const { depths } = this.code;
    const index = m.hold(this.pop());
    const values = this.valuesFor(this.frameAt(depths[0]));
    const blocks = new Map(Array.from(new Set(depths), (depth) => [depth, m.newBlock()]));
    const otherwise = blocks.get(depths[depths.length - 1])!;
    const cases = depths
      .map((depth, value): Case => [value, blocks.get(depth)!])
      .filter(([, block]) => block !== otherwise);
    m.search(index, cases, otherwise);
    for (const [depth, block] of blocks) {
      m.bind(block);
      this.jump(this.frameAt(depth).target, values);
    }
  }

  // Exceptions.

  private newHandler(): Join {
    return new Join(this.m.newColdBlock());
  }

  private handlerAt(depth: number): Join | undefined {
    for (let index = this.frames.length - 1 - depth; index >= 0; index--)
      if (this.frames[index].handler) return this.frames[index].handler;
    return undefined;
  }

  private raise(exception: Operand, depth = 0): void {
    const handler = this.handlerAt(depth);
    if (handler) return this.jump(handler, [exception]);
    this.context.serve(Service.Throw, exception, [0, 0]);
    this.m.terminate(Opcode.Trap);
    this.isReachable = false;
  }

  private typesOfTag(tag: number): readonly ValueType[] {
    return this.module.types[this.module.tags[tag]].params;
  }

  private hasTag(exception: Operand, tag: number): Condition {
    return equal(this.context.tag(tag), this.m.item(exception, ExceptionItem.Tag));
  }

  private valuesOf(exception: Operand, tag: number): Operand[] {
    return this.typesOfTag(tag).map((type, index) =>
      this.m.readCell(this.context.exceptionCell(exception, index), type),
    );
  }

  private throwNew(tag: number): void {
    const types = this.typesOfTag(tag);
    const values = this.popAll(types.length);
    const exception = this.context.serve(Service.NewException, NULL, [tag, 0]);
    types.forEach((type, index) => this.m.writeCell(this.context.exceptionCell(exception, index), type, values[index]));
    this.raise(exception);
  }

  private dispatch(exception: Operand, clauses: readonly CatchClause[], outerDepth: number): void {
    for (const { tag, givesReference, depth } of clauses) {
      this.leaveIf(tag === undefined || this.hasTag(exception, tag), () => {
        const values = tag === undefined ? [] : this.valuesOf(exception, tag);
        this.jump(this.frameAt(depth).target, givesReference ? [...values, exception] : values);
      });
    }
    this.raise(exception, outerDepth);
  }

  private enterCatch(tag: number | undefined): void {
    const frame = this.frameAt(0);
    const thrown = frame.handler ?? frame.unmatched;
    const unmatched = (frame.unmatched = this.newHandler());
    frame.handler = undefined;
    this.endArm(frame);
    if (!this.arrive(thrown, frame.height)) return;
    const exception = (frame.caught = this.pop());
    if (tag === undefined) return;
    this.leaveIf(not(this.hasTag(exception, tag)), () => this.jump(unmatched, [exception]));
    this.pushAll(this.valuesOf(exception, tag));
  }

  // Calls.

  private calleeOf(index: number): Callee {
    if (index < this.module.importedFunctionCount) return this.context.importedCallee(index);
    return { code: new Address(this.around.labelOfFunction(index)), context: this.context.address };
  }

  private call(op: Op): void {
    const { m, code } = this;
    const isDirect = op === Op.Call || op === Op.ReturnCall;
    const typeIndex = isDirect ? this.module.functions[code.index] : code.index;
    const type = this.module.types[typeIndex];
    const callee = isDirect
      ? this.calleeOf(code.index)
      : this.context.calleeInTable(code.secondIndex, this.pop(), typeIndex);
    const args = this.popAll(type.params.length);
    if (op === Op.ReturnCall || op === Op.ReturnCallIndirect) {
      this.isReachable = false;
      return m.tailCall(prepareCall(m, callee, args));
    }
    if (!this.handlerAt(0)) return this.pushAll(callFunction(m, callee, type, args));
    const slots = m.scratchSlots(Math.max(type.params.length, type.results.length));
    storeSlots(m, slots, type.params, args);
    const entry = new Address(this.around.labelOfEntry(typeIndex));
    const exception = m.callHelper(Helper.Attempt, callee.code, callee.context, slots, entry);
    this.leaveIf(differs(exception, 0), () => this.raise(exception));
    this.pushAll(loadSlots(m, slots, type.results));
  }

  // Instructions.

  private operate({ params, laneCount, emit }: Operator): void {
    const third = params.length > 2 ? this.pop() : laneCount > 0 ? this.code.lane : 0;
    const second = params.length > 1 ? this.pop() : 0;
    this.pushResult(emit(this.m, this.pop(), second, third));
  }

  private access({ params, format, emit }: Access): void {
    const { index, offset, lane } = this.code;
    const value = params.length > 1 ? this.pop() : 0;
    const result = emit(this.m, this.context.place(format, index, this.pop(), offset), value, lane);
    if (result !== undefined) this.stack.push(result);
  }

  private translate(op: number): void {
    if (op === I32_EQZ) return this.pushResult(not(this.popCondition()));
    const operator = OPERATORS[op];
    if (operator) return this.operate(operator);
    const access = ACCESSES[op];
    if (access) return this.access(access);
    return op <= Op.TryTable ? this.translateControl(op) : this.translateData(op);
  }

  private translateControl(op: Op): void {
    const { m, code } = this;
    const { index } = code;
    switch (op) {
      case Op.Unreachable:
        this.isReachable = false;
        return m.jump(m.trapBlock(Trap.Unreachable));
      case Op.Block:
        return void this.enter(code.blockType);
      case Op.Loop:
        return this.enterLoop();
      case Op.If:
        return this.enterIf();
      case Op.Else:
        return this.enterElse(this.frameAt(0));
      case Op.Try:
      case Op.TryTable: {
        const frame = this.enter(code.blockType);
        frame.handler = this.newHandler();
        if (op === Op.TryTable) frame.clauses = code.clauses;
        return;
      }
      case Op.Catch:
      case Op.CatchAll:
        return this.enterCatch(op === Op.Catch ? index : undefined);
      case Op.End:
      case Op.Delegate:
        return this.end(op === Op.Delegate ? index : 0);
      case Op.Throw:
        return this.throwNew(index);
      case Op.Rethrow:
        return this.raise(this.frameAt(index).caught);
      case Op.ThrowRef: {
        const exception = m.hold(this.pop());
        m.trapIf(equal(exception, NULL), Trap.NullException);
        return this.raise(exception);
      }
      case Op.Br:
        return this.jump(this.frameAt(index).target, this.valuesFor(this.frameAt(index)));
      case Op.BrIf: {
        const condition = this.popCondition();
        const values = this.valuesFor(this.frameAt(index));
        return this.leaveIf(condition, () => this.jump(this.frameAt(index).target, values));
      }
      case Op.BrTable:
        return this.branchByTable();
      case Op.Return:
        this.isReachable = false;
        return returnResults(m, this.type, this.popAll(this.type.results.length));
      case Op.Call:
      case Op.CallIndirect:
      case Op.ReturnCall:
      case Op.ReturnCallIndirect:
        return this.call(op);
      case Op.Drop:
        return void this.stack.pop();
      case Op.Select:
      case Op.SelectTyped: {
        const condition = this.popCondition();
        const [ifTrue, ifFalse] = this.popAll(2);
        this.stack.push(m.select(condition, ifTrue, ifFalse));
      }
    }
  }

  private translateData(op: Op): void {
    const { m, code, stack, context } = this;
    const { index } = code;
    switch (op) {
      case Op.LocalGet:
        return void stack.push(this.locals[index]);
      case Op.LocalSet:
      case Op.LocalTee:
        this.setLocal(index, this.pop());
        if (op === Op.LocalTee) stack.push(this.locals[index]);
        return;
      case Op.I32Const:
        return void stack.push(int32(code.int32));
      case Op.I64Const:
        return void stack.push(word(code.int64));
      case Op.F32Const:
      case Op.F64Const:
        return void stack.push(doubleOfBits(bitsOf(code.bytes)));
      case Op.V128Const:
        return void stack.push(m.copy(m.shared.vector(code.bytes)));
      case Op.Shuffle: {
        const [a, b] = this.popAll(2);
        return void stack.push(shuffle(m, a, b, code.bytes));
      }
      case Op.GlobalGet:
        return void stack.push(m.readCell(context.globalCell(index), this.module.globals[index].type));
      case Op.GlobalSet:
        return m.writeCell(context.globalCell(index), this.module.globals[index].type, this.pop());
      case Op.RefNull:
        return void stack.push(NULL);
      case Op.RefIsNull:
        return this.pushResult(equal(this.pop(), NULL));
      case Op.MemorySize:
        return void stack.push(context.pageCount(index));
      case Op.MemoryCopy:
        return void m.callHelper(
          Helper.CopyMemory,
          context.baseOf(index),
          context.baseOf(code.secondIndex),
          ...this.popAll(3),
        );
      case Op.MemoryFill:
        return void m.callHelper(Helper.FillMemory, context.baseOf(index), ...this.popAll(3));
      case Op.TableSize:
        return void stack.push(context.tableSize(index));
      case Op.TableGet:
        return void stack.push(m.copy(context.tableEntry(index, this.pop())));
      case Op.TableSet: {
        const [position, value] = this.popAll(2);
        return m.storeReference(context.tableEntry(index, position), value);
      }
      default:
        return this.askInstance(op);
    }
  }

  private askInstance(op: Op): void {
    const { stack } = this;
    const { index, secondIndex } = this.code;
    const serve = (service: Service, numbers: Operand[] = [], reference: Operand = NULL): Operand =>
      this.context.serve(service, reference, [index, secondIndex], numbers);
    switch (op) {
      case Op.RefFunc:
        return void stack.push(serve(Service.ReferToFunction));
      case Op.MemoryGrow:
        return void stack.push(serve(Service.GrowMemory, this.popAll(1)));
      case Op.MemoryInit:
        return void serve(Service.InitializeMemory, this.popAll(3));
      case Op.DataDrop:
        return void serve(Service.DropData);
      case Op.TableGrow:
        return void stack.push(serve(Service.GrowTable, this.popAll(1), this.pop()));
      case Op.TableFill: {
        const [start, value, count] = this.popAll(3);
        return void serve(Service.FillTable, [start, 0, count], value);
      }
      case Op.TableCopy:
        return void serve(Service.CopyTable, this.popAll(3));
      case Op.TableInit:
        return void serve(Service.InitializeTable, this.popAll(3));
      default:
        return void serve(Service.DropElements);
    }
  }
}

/** Throws if the function is not valid. */
export function translateFunction(around: Surroundings, index: number): Procedure {
  return new Translator(around, index, validateFunction(around.module, index)).run();
}
