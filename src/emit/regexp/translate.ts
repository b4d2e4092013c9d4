// A matching program as a procedure that searches Latin-1 text. It does what runtime/text/regexp/search.h does with
// the same program, and backtracks through the same stack.
import { RegExpFrame, RegExpGuard, RegExpHeader, RegExpOp } from "../../../layout/regexp.ts";
import { remember } from "../../ir/remember.ts";
import { Builder, type Case } from "../../lir/builder.ts";
import { all, any, type Condition, differs, disjoint, equal, less, lessOrEqual, not } from "../../lir/conditions.ts";
import { Bank, BasicBlock, Format, type Memory, Opcode, type Operand, Procedure } from "../../lir/lir.ts";
import type { Unit } from "../unit.ts";
import { leadingRun, prefixSets } from "./prefix.ts";
import {
  guardAllows,
  type Instruction,
  type MatchingProgram,
  type UnitSet,
  unitSetOfGuard,
  unitSetOfList,
  unitsOf,
} from "./program.ts";
import { onlyIndexOf, type SetTables } from "./sets.ts";

/** How many characters are tested ahead of a start. */
const MAX_PREFIX = 4;
const MAX_UNROLLED = 8;
const LOOP_FREQUENCY = 8;
const LINE_TERMINATORS = unitSetOfList([0x0a, 0x0b, 0x0d, 0x0e, 0x2028, 0x202a]);

/** The words of a frame on the backtracking stack. */
enum Field {
  Kind,
  At,
  Position,
  Limit,
  Count,
}
const FRAME_BYTES = 4 * Field.Count;

export class SearchWriter extends Builder {
  private readonly chars = this.parameter();
  private readonly length = this.parameter();
  /** The next start to try. */
  private readonly from = this.parameter();
  private readonly registers = this.parameter();
  private readonly position = this.variable();
  private readonly limit = this.variable();
  /** Of the backtracking stack. */
  private readonly top = this.variable();
  private readonly fail = this.newBlock();
  private readonly notFound = this.newBlock();
  private readonly starts = new Map<number, BasicBlock>();
  /** Where backtracking goes for a frame, by the frame's `at`. */
  private readonly returns: Case[] = [];
  private hasFrames = false;

  constructor(
    private readonly unit: Unit,
    private readonly sets: SetTables,
    name: string,
    private readonly program: MatchingProgram,
    private readonly instructions: ReadonlyMap<number, Instruction>,
    /** The text is UTF-16, and the pattern reads it unit by unit. */
    private readonly isWide: boolean,
  ) {
    super(new Procedure(unit.image.label(name), Bank.Word, false, "fast"), unit.image.isPositionIndependent);
  }

  write(): Procedure {
    const { code } = this.program;
    const { from, position } = this;
    const lastStart = this.subtract(this.length, code[RegExpHeader.MinLength]);
    const nextStart = code[RegExpHeader.Anchored] ? this.notFound : this.newBlock();
    this.move(this.top, this.stackBottom);
    this.move(this.limit, 0);
    for (let index = 2; index < 2 * code[RegExpHeader.CaptureCount]; index++) this.move(this.register(index), -1);
    if (nextStart !== this.notFound) this.bind(nextStart);
    this.jumpIf(less(lastStart, from), this.notFound);
    if (nextStart !== this.notFound) this.findStart(lastStart);
    this.move(this.register(0), this.move(position, from));
    this.increase(from, 1);
    this.instructions.forEach((instruction, at) => {
      this.bind(this.startOf(at));
      this.translate(instruction);
    });
    this.bind(this.fail);
    if (this.hasFrames) this.backtrack(nextStart);
    this.jump(nextStart);
    this.bind(this.notFound);
    this.return(0);
    return this.procedure;
  }

  private startOf(at: number): BasicBlock {
    return remember(this.starts, at, () => new BasicBlock(1, false));
  }

  private register(index: Operand): Memory {
    return this.indexed(Format.I32, this.registers, index);
  }

  private get stackBottom(): Memory {
    return this.memory(Format.I64, this.unit.address("backtracking"));
  }

  private field(field: Field): Memory {
    return this.memory(Format.I32, this.top, 4 * field);
  }

  private callRuntime(name: string, ...args: Operand[]): Operand {
    return this.call({ target: this.unit.address(name), args, sites: undefined });
  }

  private require(condition: Condition): void {
    this.jumpUnless(condition, this.fail);
  }

  private repeatWhile(condition: Condition, body: () => void): void {
    const [again, test, done] = [
      new BasicBlock(LOOP_FREQUENCY, false),
      new BasicBlock(LOOP_FREQUENCY, false),
      this.newBlock(),
    ];
    this.jump(test);
    this.bind(again);
    body();
    this.bind(test);
    this.jumpIf(condition, again);
    this.bind(done);
  }

  private backtrack(exhausted: BasicBlock): void {
    this.jumpIf(equal(this.top, this.stackBottom), exhausted);
    this.increase(this.top, -FRAME_BYTES);
    this.when(equal(this.field(Field.Kind), RegExpFrame.Restore, Format.I32), () => {
      this.move(this.register(this.field(Field.At)), this.field(Field.Position));
      this.jump(this.fail);
    });
    if (this.returns.length === 0) return;
    this.move(this.position, this.field(Field.Position));
    this.move(this.limit, this.field(Field.Limit));
    this.search(this.copy(this.field(Field.At)), this.returns.slice(1), this.returns[0][1]);
  }

  /** The index of the next such unit from `start` to below `end`. Without one, it goes to `missing`. */
  private indexOf(unit: number, start: Operand, end: Operand, missing: BasicBlock): Operand {
    const found = this.callRuntime("rt_find_byte", this.add(this.chars, start), unit, this.subtract(end, start));
    this.jumpIf(equal(found, 0), missing);
    return this.subtract(found, this.chars);
  }

  /** Moves `from` to where a match could start, or gives up. */
  private findStart(lastStart: Operand): void {
    const { code } = this.program;
    const { from, notFound } = this;
    const run = this.isWide ? undefined : leadingRun(this.program, this.instructions);
    if (run) {
      const found = this.copy(this.indexOf(run.end, this.add(from, run.min), this.length, notFound));
      this.repeatWhile(all(less(from, found), this.has({ latin1: run.members, beyond: [] }, found, -1)), () =>
        this.increase(found, -1),
      );
      return void this.move(from, found);
    }
    const prefixLength = this.isWide ? 0 : Math.min(MAX_PREFIX, code[RegExpHeader.MinLength]);
    const prefix = prefixSets(this.program, this.instructions, prefixLength);
    if (prefix.length === 0) {
      return this.repeatWhile(not(this.allows(code.slice(RegExpHeader.FirstGuard), from)), () => {
        this.increase(from, 1);
        this.jumpIf(less(lastStart, from), notFound);
      });
    }
    const only = onlyIndexOf(prefix[0], true);
    if (only >= 0) return void this.move(from, this.indexOf(only, from, this.add(lastStart, 1), notFound));
    // Bit i of `seen` says that the last i + 1 characters could be the first of a match.
    const [table, seen, end] = [this.sets.tableOf(prefix), this.copy(0), this.add(lastStart, prefix.length)];
    this.repeatWhile(disjoint(seen, 1 << (prefix.length - 1)), () => {
      this.jumpUnless(less(from, end), notFound);
      const possible = this.indexed(Format.U8, table, this.unitAt(from));
      this.move(seen, this.and(this.addressOf(this.indexed(Format.U8, seen, seen, 1)), possible));
      this.increase(from, 1);
    });
    this.increase(from, -prefix.length);
  }

  private unitAt(index: Operand, offset = 0): Memory {
    return this.isWide
      ? this.indexed(Format.U16, this.chars, index, 2 * offset)
      : this.indexed(Format.U8, this.chars, index, offset);
  }

  private has(set: UnitSet, index: Operand, offset = 0): Condition {
    const unit = this.unitAt(index, offset);
    return this.isWide ? this.sets.isWideIn(this, set, unit) : this.sets.isIn(this, set.latin1, unit);
  }

  private set(index: number): UnitSet {
    return unitSetOfList(this.program.sets[index]);
  }

  private isAhead(set: UnitSet): Condition {
    return all(less(this.position, this.length), this.has(set, this.position));
  }

  private isBehind(set: UnitSet): Condition {
    return all(differs(this.position, 0), this.has(set, this.position, -1));
  }

  private hasRoom(count: number): Condition {
    return count === 1
      ? less(this.position, this.length)
      : () => lessOrEqual(this.add(this.position, count), this.length);
  }

  private allows(guard: readonly number[], at: Operand = this.position): Condition {
    const [isInside, matches] = [less(at, this.length), this.has(unitSetOfGuard(guard), at)];
    return guardAllows(guard, RegExpGuard.End) ? any(not(isInside), matches) : all(isInside, matches);
  }

  private pushFrame(kind: RegExpFrame, at: number, position: Operand, limit?: Operand): void {
    this.hasFrames = true;
    this.rarely(equal(this.top, this.stackBottom.plus(8)), () =>
      this.move(this.top, this.callRuntime("grow_backtracking")),
    );
    [kind, at, position, limit].forEach((value, field) => value !== undefined && this.move(this.field(field), value));
    this.increase(this.top, FRAME_BYTES);
  }

  /** Backtracking to the frame restores `position` and `limit`, and goes to the block. */
  private pushChoice(target: BasicBlock, limit?: Operand): void {
    this.pushFrame(RegExpFrame.Resume, this.returns.length, this.position, limit);
    this.returns.push([this.returns.length, target]);
  }

  private setUndoably(index: number, value: Operand): void {
    this.pushFrame(RegExpFrame.Restore, index, this.register(index));
    this.move(this.register(index), value);
  }

  /** Takes from `min` to `max` characters. Leaves `limit` just past the first `min`. */
  private takeRun(set: UnitSet, min: number, max: number): void {
    const { position, limit } = this;
    if (min === max && min <= MAX_UNROLLED) {
      this.require(
        all(
          min === 0 || this.hasRoom(min),
          ...Array.from({ length: min }, (_, index) => this.has(set, position, index)),
        ),
      );
      this.increase(position, min);
      return void this.move(limit, position);
    }
    const isBounded = max < 2 ** 30;
    const end = isBounded
      ? this.compute(Opcode.Minimum, Format.I64, this.add(position, max), this.length)
      : this.length;
    this.move(limit, this.add(position, min));
    const missing = this.isWide ? -1 : onlyIndexOf(set.latin1, false);
    if (!this.isWide && set.latin1.every(Boolean)) this.move(position, end);
    else if (missing < 0)
      this.repeatWhile(all(less(position, end), this.has(set, position)), () => this.increase(position, 1));
    else
      this.move(
        position,
        this.attemptValue(
          (otherwise) => this.indexOf(missing, position, end, otherwise),
          () => end,
        ),
      );
    this.require(min === 0 || lessOrEqual(limit, position));
  }

  private run(op: RegExpOp, [index, min, max, leads, ...guard]: readonly number[]): void {
    const { position, limit } = this;
    const set = this.set(index);
    const skipStarts = (): void => void (leads && this.move(this.from, this.add(position, 1)));
    const [again, test, done] = [this.newBlock(), this.newBlock(), this.newBlock()];
    this.takeRun(set, min, op === RegExpOp.RunLazy ? min : max);
    if (op === RegExpOp.RunLazy) this.move(limit, max - min);
    else skipStarts();
    if (op === RegExpOp.RunPossessive) return;

    this.bind(test);
    this.jumpIf(this.allows(guard), done);
    if (op === RegExpOp.Run) this.require(less(limit, position));
    this.bind(again);
    if (op === RegExpOp.RunLazy) {
      this.when(not(all(less(0, limit), this.isAhead(set))), () => {
        skipStarts();
        this.jump(this.fail);
      });
      this.increase(limit, -1);
    }
    this.increase(position, op === RegExpOp.Run ? -1 : 1);
    this.jump(test);
    this.bind(done);
    this.when(op === RegExpOp.RunLazy || less(limit, position), () => this.pushChoice(again, limit));
  }

  private fork([target, ...guards]: readonly number[]): void {
    const [own, other] = [guards.slice(0, RegExpGuard.Words), guards.slice(RegExpGuard.Words)];
    this.when(not(this.allows(own)), () => {
      this.require(this.allows(other));
      this.jump(this.startOf(target));
    });
    const mayBothMatch = own.some((word, index) => word & other[index]);
    this.when(mayBothMatch && this.allows(other), () => this.pushChoice(this.startOf(target)));
  }

  private translate(instruction: Instruction): void {
    const { op, operands } = instruction;
    const { position, top } = this;
    const [first, second, third] = operands;
    const expecting = (condition: Condition): Condition => (second ? condition : not(condition));
    switch (op) {
      case RegExpOp.Match:
        this.move(this.register(1), position);
        return this.return(1);
      case RegExpOp.Unit:
      case RegExpOp.Text: {
        const tests = unitsOf(instruction).map(
          (unit, index) => (this.isWide || unit <= 0xff) && equal(this.unitAt(position, index), unit, Format.U32),
        );
        this.require(all(this.hasRoom(tests.length), ...tests));
        return this.increase(position, tests.length);
      }
      case RegExpOp.Set:
        this.require(this.isAhead(this.set(first)));
        return this.increase(position, 1);
      case RegExpOp.SetBackward:
        this.require(this.isBehind(this.set(first)));
        return this.increase(position, -1);
      case RegExpOp.Peek:
        return this.require(expecting(this.isAhead(this.set(first))));
      case RegExpOp.Run:
      case RegExpOp.RunPossessive:
      case RegExpOp.RunLazy:
        return this.run(op, operands);
      case RegExpOp.Fork:
        return this.fork(operands);
      case RegExpOp.Jump:
        return this.jump(this.startOf(first));
      case RegExpOp.Mark:
        return void this.move(this.register(first), position);
      case RegExpOp.Save:
        return this.setUndoably(first, position);
      case RegExpOp.Clear:
        for (let index = first; index < second; index++)
          this.when(differs(this.register(index), -1, Format.I32), () => this.setUndoably(index, -1));
        return;
      case RegExpOp.Count:
        this.jumpIf(less(this.register(first), second - 1, Format.I32), this.startOf(operands[3]));
        return this.jumpUnless(less(this.register(first), third - 1, Format.I32), this.startOf(operands[4]));
      case RegExpOp.Increment:
        return this.setUndoably(first, this.add(this.register(first), 1));
      case RegExpOp.RequireProgress:
        return this.require(
          any(
            differs(position, this.register(first), Format.I32),
            second >= 0 && less(this.register(second), third, Format.I32),
          ),
        );
      case RegExpOp.TextStart:
        return this.require(equal(position, 0));
      case RegExpOp.TextEnd:
        return this.require(equal(position, this.length));
      case RegExpOp.LineStart:
        return this.require(any(equal(position, 0), this.has(LINE_TERMINATORS, position, -1)));
      case RegExpOp.LineEnd:
        return this.require(any(equal(position, this.length), this.has(LINE_TERMINATORS, position)));
      case RegExpOp.WordBoundary:
        return this.require(
          expecting(differs(this.truthOf(this.isBehind(this.set(first))), this.truthOf(this.isAhead(this.set(first))))),
        );
      case RegExpOp.LookStart:
        this.move(
          this.register(first),
          this.compute(Opcode.ShiftRight, Format.I64, this.subtract(top, this.stackBottom), Math.log2(FRAME_BYTES)),
        );
        return void this.move(this.register(first + 1), position);
      case RegExpOp.LookAccept:
        this.move(top, this.callRuntime("rt_drop_choices", top, this.register(first)));
        return void this.move(position, this.register(first + 1));
      case RegExpOp.LookReject:
        this.move(top, this.callRuntime("rt_undo_frames", top, this.register(first), this.registers));
        return this.jump(this.fail);
      case RegExpOp.BackReference:
        throw new Error("a back reference is left to the matcher");
    }
  }
}
