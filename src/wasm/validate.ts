// Checks the types in a function's body, by the algorithm in the specification's appendix.
import { ACCESSES } from "./accesses.ts";
import { type CatchClause, InstructionReader, Op } from "./instructions.ts";
import { areSameTypes, type FunctionType, isReference, ValueType, type WasmModule } from "./module.ts";
import { OPERATORS } from "./operators.ts";
import { Reader } from "./reader.ts";

const MAX_LOCALS = 50_000;
/** What unreachable code pops from an empty stack. */
const ANY = 0 as ValueType;
const { I32, I64, F32, F64, V128, FuncRef, ExnRef } = ValueType;
const THREE_INTEGERS = [I32, I32, I32];

/** What the translator needs to know in advance. */
export interface Survey {
  /** With the parameters. */
  readonly locals: readonly ValueType[];
  readonly codeStart: number;
  /** The locals that are assigned, in the order of the code. */
  readonly assignments: readonly number[];
  /** For each loop, by where its body starts: the part of those that is inside it. */
  readonly loops: ReadonlyMap<number, readonly [from: number, to: number]>;
  readonly makesCalls: boolean;
}

interface Frame {
  op: Op;
  readonly type: FunctionType;
  readonly height: number;
  readonly start: number;
  readonly firstAssignment: number;
  isUnreachable: boolean;
}

class Validator {
  private readonly stack: ValueType[] = [];
  private readonly frames: Frame[] = [];
  private readonly locals: ValueType[];
  private readonly assignments: number[] = [];
  private readonly loops = new Map<number, [number, number]>();
  private readonly code: InstructionReader;
  private makesCalls = false;

  constructor(
    private readonly module: WasmModule,
    private readonly type: FunctionType,
    private readonly reader: Reader,
  ) {
    this.locals = [...type.params];
    this.code = new InstructionReader(reader, module.types);
  }

  run(): Survey {
    const { reader, locals, assignments, loops } = this;
    reader.list(() => {
      const [count, type] = [reader.unsigned(), reader.valueType()];
      reader.require(locals.length + count <= MAX_LOCALS, "too many locals");
      for (let made = 0; made < count; made++) locals.push(type);
    });
    const codeStart = reader.at;
    this.enter(Op.Block, { params: [], results: this.type.results });
    while (this.frames.length > 0) this.check(this.code.next());
    reader.require(reader.at === reader.end, "operators remaining after end of function");
    return { locals, codeStart, assignments, loops, makesCalls: this.makesCalls };
  }

  private get frame(): Frame {
    return this.frames[this.frames.length - 1];
  }

  private match(holds: boolean): void {
    this.reader.require(holds, "type mismatch");
  }

  private pop(wanted = ANY): ValueType {
    const { stack, frame } = this;
    this.match(stack.length > frame.height || frame.isUnreachable);
    const found = stack.length > frame.height ? stack.pop()! : ANY;
    this.match(found === wanted || found === ANY || wanted === ANY);
    return found;
  }

  private popAll(types: readonly ValueType[]): void {
    for (let index = types.length - 1; index >= 0; index--) this.pop(types[index]);
  }

  private pushAll(types: readonly ValueType[]): void {
    for (const type of types) this.stack.push(type);
  }

  private apply(params: readonly ValueType[], result?: ValueType): void {
    this.popAll(params);
    if (result !== undefined) this.stack.push(result);
  }

  private leaveWith(types: readonly ValueType[]): void {
    this.popAll(types);
    this.stack.length = this.frame.height;
    this.frame.isUnreachable = true;
  }

  private enter(op: Op, type: FunctionType): void {
    this.popAll(type.params);
    const firstAssignment = this.assignments.length;
    this.frames.push({
      op,
      type,
      height: this.stack.length,
      start: this.reader.at,
      firstAssignment,
      isUnreachable: false,
    });
    this.pushAll(type.params);
  }

  /** Ends the frame's present arm, and starts one of the kind `op`. */
  private nextArm(op: Op, given: readonly ValueType[]): void {
    const { frame } = this;
    this.popAll(frame.type.results);
    this.match(this.stack.length === frame.height);
    frame.op = op;
    frame.isUnreachable = false;
    this.pushAll(given);
  }

  private end(): void {
    const { op, type, start, firstAssignment } = this.frame;
    if (op === Op.If) this.nextArm(Op.Else, type.params);
    if (op === Op.Loop) this.loops.set(start, [firstAssignment, this.assignments.length]);
    this.nextArm(Op.End, type.results);
    this.frames.pop();
  }

  private frameAt(depth: number): Frame {
    const { frames } = this;
    return depth < frames.length ? frames[frames.length - 1 - depth] : this.reader.fail(`unknown label ${depth}`);
  }

  private labelTypes(depth: number): readonly ValueType[] {
    const { op, type } = this.frameAt(depth);
    return op === Op.Loop ? type.params : type.results;
  }

  private checkTable(depths: readonly number[]): void {
    this.pop(I32);
    const { length } = this.labelTypes(depths[0]);
    for (const depth of new Set(depths)) {
      const types = this.labelTypes(depth);
      this.match(types.length === length);
      this.pushAll(
        types
          .toReversed()
          .map((type) => this.pop(type))
          .toReversed(),
      );
    }
    this.leaveWith([]);
  }

  private tagTypes(index: number): readonly ValueType[] {
    return this.module.types[this.reader.pick(this.module.tags, index, "tag")].params;
  }

  private checkClause({ tag, givesReference, depth }: CatchClause): void {
    const given = [...(tag === undefined ? [] : this.tagTypes(tag)), ...(givesReference ? [ExnRef] : [])];
    this.match(areSameTypes(given, this.labelTypes(depth)));
  }

  private checkCall(op: Op): void {
    const { module, reader, code } = this;
    const isIndirect = op === Op.CallIndirect || op === Op.ReturnCallIndirect;
    const index = isIndirect ? code.index : reader.pick(module.functions, code.index, "function");
    const { params, results } = reader.pick(module.types, index, "type");
    if (isIndirect) {
      this.match(this.elementType(code.secondIndex) === FuncRef);
      this.pop(I32);
    }
    this.popAll(params);
    this.makesCalls = true;
    if (op === Op.Call || op === Op.CallIndirect) return this.pushAll(results);
    this.match(areSameTypes(results, this.type.results));
    this.leaveWith([]);
  }

  private checkSelect(): void {
    this.pop(I32);
    const second = this.pop();
    const type = this.pop(second) || second;
    this.match(type === ANY || !isReference(type));
    this.stack.push(type);
  }

  private elementType(table: number): ValueType {
    return this.reader.pick(this.module.tables, table, "table").element;
  }

  private requireMemory(index: number): void {
    this.reader.pick(this.module.memories, index, "memory");
  }

  private requireData(index: number): void {
    this.reader.require(index < (this.module.dataCount ?? 0), `unknown data segment ${index}`);
  }

  private check(op: number): void {
    const { reader, code } = this;
    const operator = OPERATORS[op];
    const access = ACCESSES[op];
    const row = operator ?? access;
    if (!row) return op <= Op.TryTable ? this.checkControl(op) : this.checkData(op);
    if (access) {
      this.requireMemory(code.index);
      reader.require(2 ** code.alignment <= access.size, "alignment must not be larger than natural");
    }
    reader.require(row.laneCount === 0 || code.lane < row.laneCount, "invalid lane index");
    this.apply(row.params, row.result);
  }

  private checkControl(op: Op): void {
    const { reader, code, frame } = this;
    const { index } = code;
    switch (op) {
      case Op.Nop:
        return;
      case Op.Unreachable:
        return this.leaveWith([]);
      case Op.Block:
      case Op.Loop:
      case Op.If:
      case Op.Try:
      case Op.TryTable:
        if (op === Op.If) this.pop(I32);
        if (op === Op.TryTable) for (const clause of code.clauses) this.checkClause(clause);
        return this.enter(op, code.blockType);
      case Op.Else:
        reader.require(frame.op === Op.If, "else does not match an if");
        return this.nextArm(op, frame.type.params);
      case Op.Catch:
      case Op.CatchAll:
        reader.require(frame.op === Op.Try || frame.op === Op.Catch, "catch does not match a try");
        return this.nextArm(op, op === Op.Catch ? this.tagTypes(index) : []);
      case Op.Delegate:
        reader.require(frame.op === Op.Try, "delegate does not match a try");
        this.end();
        return void this.frameAt(index);
      case Op.End:
        return this.end();
      case Op.Throw:
        return this.leaveWith(this.tagTypes(index));
      case Op.Rethrow:
        reader.require([Op.Catch, Op.CatchAll].includes(this.frameAt(index).op), "invalid rethrow label");
        return this.leaveWith([]);
      case Op.ThrowRef:
        return this.leaveWith([ExnRef]);
      case Op.Br:
        return this.leaveWith(this.labelTypes(index));
      case Op.BrIf:
        this.pop(I32);
        this.popAll(this.labelTypes(index));
        return this.pushAll(this.labelTypes(index));
      case Op.BrTable:
        return this.checkTable(code.depths);
      case Op.Return:
        return this.leaveWith(this.type.results);
      case Op.Call:
      case Op.CallIndirect:
      case Op.ReturnCall:
      case Op.ReturnCallIndirect:
        return this.checkCall(op);
      case Op.Drop:
        return void this.pop();
      case Op.Select:
        return this.checkSelect();
      case Op.SelectTyped:
        return this.apply([code.type, code.type, I32], code.type);
      default:
        return reader.fail(`invalid or unimplemented opcode ${op}`);
    }
  }

  private checkData(op: Op): void {
    const { module, reader, code, stack } = this;
    const { index, secondIndex } = code;
    switch (op) {
      case Op.LocalGet:
        return void stack.push(reader.pick(this.locals, index, "local"));
      case Op.LocalSet:
      case Op.LocalTee:
        this.pop(reader.pick(this.locals, index, "local"));
        if (op === Op.LocalTee) stack.push(this.locals[index]);
        return void this.assignments.push(index);
      case Op.I32Const:
        return void stack.push(I32);
      case Op.I64Const:
        return void stack.push(I64);
      case Op.F32Const:
        return void stack.push(F32);
      case Op.F64Const:
        return void stack.push(F64);
      case Op.V128Const:
        return void stack.push(V128);
      case Op.Shuffle:
        reader.require(
          code.bytes.every((lane) => lane < 32),
          "invalid lane index",
        );
        return this.apply([V128, V128], V128);
      case Op.GlobalGet:
        return void stack.push(reader.pick(module.globals, index, "global").type);
      case Op.GlobalSet:
        reader.require(reader.pick(module.globals, index, "global").isMutable, "immutable global");
        return void this.pop(module.globals[index].type);
      case Op.RefNull:
        return void stack.push(code.type);
      case Op.RefIsNull:
        this.match(isReference(this.pop()));
        return void stack.push(I32);
      case Op.RefFunc:
        reader.require(module.declaredFunctions.has(index), "undeclared function reference");
        return void stack.push(FuncRef);
      case Op.MemorySize:
      case Op.MemoryGrow:
        this.requireMemory(index);
        return this.apply(op === Op.MemoryGrow ? [I32] : [], I32);
      case Op.MemoryInit:
        this.requireData(index);
        this.requireMemory(secondIndex);
        return this.popAll(THREE_INTEGERS);
      case Op.MemoryCopy:
      case Op.MemoryFill:
        this.requireMemory(op === Op.MemoryCopy ? Math.max(index, secondIndex) : index);
        return this.popAll(THREE_INTEGERS);
      case Op.DataDrop:
        return this.requireData(index);
      case Op.TableGet:
        return this.apply([I32], this.elementType(index));
      case Op.TableSet:
        return this.apply([I32, this.elementType(index)]);
      case Op.TableGrow:
        return this.apply([this.elementType(index), I32], I32);
      case Op.TableSize:
        this.elementType(index);
        return void stack.push(I32);
      case Op.TableFill:
        return this.apply([I32, this.elementType(index), I32]);
      case Op.TableCopy:
        this.match(this.elementType(index) === this.elementType(secondIndex));
        return this.popAll(THREE_INTEGERS);
      case Op.TableInit:
        this.match(reader.pick(module.elements, index, "element segment").type === this.elementType(secondIndex));
        return this.popAll(THREE_INTEGERS);
      case Op.ElemDrop:
        return void reader.pick(module.elements, index, "element segment");
      default:
        return reader.fail(`invalid or unimplemented opcode ${op}`);
    }
  }
}

/** `index` counts the imported functions too. */
export function validateFunction(module: WasmModule, index: number): Survey {
  const { start, end } = module.bodies[index - module.importedFunctionCount];
  return new Validator(module, module.typeOfFunction(index), new Reader(module.bytes, start, end)).run();
}
