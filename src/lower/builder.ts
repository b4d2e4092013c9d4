// The state of lowering one function, and the small moves that every construct is built from.
import { type BuildError, type Span, unsupported } from "../diagnostics/diagnostic.ts";
import { type Aux, type Block, Func, type FuncInfo, type Inst } from "../ir/ir.ts";
import type { AuxParameter, Op } from "../ir/ops.ts";
import type { Constant, Type } from "../ir/types.ts";
import type { Control } from "./control.ts";
import type { Binding, FunctionScope, Scope } from "./scope.ts";
import { buildSsa } from "./ssa.ts";
import { findTypeTests } from "./type-tests.ts";
import type { ModuleUnit } from "./unit.ts";

/** A mutable local. They all become SSA values at the end, but for those that handlers need. */
export type Variable = number;

export class Builder {
  readonly func: Func;
  block: Block;
  scope: Scope;
  /** The handler that new blocks get. */
  handler: Block | null = null;
  /** What a `break`, `continue` or `return` may have to pass through, innermost last. */
  controls: Control[] = [];
  /** The source offset that new instructions get. */
  position: number;
  /** Turns the operand of `return` into the function's result. */
  finishResult: (value: Inst) => Inst = (value) => value;
  /** What the innermost scope with a `using` declaration must dispose of. */
  resources: Inst | undefined = undefined;
  /** In evaluated text, the value of the last statement that had one. */
  completion: Variable | undefined = undefined;

  private variableCount = 0;
  private readonly variables = new Map<Binding | Scope, Variable>();
  private readonly prologue = new Map<string, Inst>();

  constructor(
    readonly unit: ModuleUnit,
    readonly functionScope: FunctionScope,
    info: FuncInfo,
  ) {
    this.func = new Func(info, unit.ir.source);
    this.block = this.func.newBlock();
    this.scope = functionScope;
    this.position = info.start;
  }

  emit<O extends Op>(op: O, args: Inst[] = [], ...[given]: AuxParameter<O>): Inst {
    const aux: Aux = given ?? {};
    return this.block.append(this.func.newInst(op, args, aux, this.position));
  }

  constant(value: Constant): Inst {
    return this.func.constant(value);
  }

  /** A read of the calling convention. It can be asked for anywhere, and goes to the function's start. */
  incoming(op: Op, index?: number, purpose = ""): Inst {
    const key = `${op}${index}${purpose}`;
    if (!this.prologue.has(key))
      this.prologue.set(key, this.func.newInst(op, [], index === undefined ? {} : { index }, this.func.info.start));
    return this.prologue.get(key)!;
  }

  isType(value: Inst, types: Type): Inst {
    return this.emit("IsType", [value], { types });
  }

  /** An export of stdlib/hooks.ts. */
  hook(name: string): Inst {
    const hook = this.unit.library.hooks.get(name);
    if (!hook) throw new Error(`stdlib/hooks.ts does not export ${name}`);
    return this.constant(hook);
  }

  callHook(name: string, ...args: Inst[]): Inst {
    return this.emit("Call", [this.hook(name), this.constant(undefined), ...args]);
  }

  callIntrinsic(name: string, ...args: Inst[]): Inst {
    const intrinsic = this.unit.library.intrinsics.get(name);
    if (intrinsic?.args.length !== args.length) throw new Error(`no intrinsic ${name} takes ${args.length} arguments`);
    const result = this.emit("Intrinsic", args, { intrinsic });
    return result.rep === "none" ? this.constant(undefined) : result;
  }

  unsupported(span: Span, construct: string): BuildError {
    return unsupported(this.unit.module.source, span, construct);
  }

  newVariable(initial?: Inst): Variable {
    const variable = this.variableCount++;
    if (initial) this.write(variable, initial);
    return variable;
  }

  /** The variable of a local binding, or of a scope's environment. */
  variableOf(owner: Binding | Scope): Variable {
    if (!this.variables.has(owner)) this.variables.set(owner, this.newVariable());
    return this.variables.get(owner)!;
  }

  read(variable: Variable): Inst {
    return this.emit("LoadVariable", [], { index: variable });
  }

  write(variable: Variable, value: Inst, binding?: string): void {
    this.emit("StoreVariable", [value], { index: variable }).binding = binding;
  }

  newBlock(): Block {
    const block = this.func.newBlock();
    block.handler = this.handler;
    return block;
  }

  /** What follows a terminator goes into a block that nothing reaches, until `block` is set. */
  terminate(op: Op, args: Inst[], ...successors: Block[]): void {
    this.emit(op, args);
    for (const successor of successors) this.block.linkTo(successor);
    this.block = this.newBlock();
  }

  jump(target: Block): void {
    this.terminate("Jump", [], target);
  }

  /** Jumps to `target` and goes on there. */
  fallInto(target: Block): void {
    this.emit("Jump");
    this.block.linkTo(target);
    this.block = target;
  }

  branch(condition: Inst, whenTrue: Block, whenFalse: Block): void {
    this.terminate("Branch", [condition], whenTrue, whenFalse);
  }

  when(condition: Inst, then: () => void, otherwise?: () => void): void {
    const [thenBlock, otherwiseBlock, done] = [this.newBlock(), this.newBlock(), this.newBlock()];
    this.branch(condition, thenBlock, otherwiseBlock);
    this.block = thenBlock;
    then();
    this.jump(done);
    this.block = otherwiseBlock;
    otherwise?.();
    this.fallInto(done);
  }

  unless(condition: Inst, then: () => void): void {
    this.when(condition, () => {}, then);
  }

  choose(condition: Inst, then: () => Inst, otherwise: () => Inst): Inst {
    const result = this.newVariable();
    this.when(
      condition,
      () => this.write(result, then()),
      () => this.write(result, otherwise()),
    );
    return this.read(result);
  }

  finish(): Func {
    const entry = this.func.blocks[0];
    // Making a rest array can collect, so the other reads come first.
    const incoming = [...this.prologue.values()].toSorted((a, b) => Number(a.op === "Rest") - Number(b.op === "Rest"));
    for (const inst of incoming) inst.block = entry;
    entry.insts = [...incoming, ...entry.insts];
    buildSsa(this.func);
    findTypeTests(this.func);
    this.unit.ir.funcs.push(this.func);
    return this.func;
  }
}
