// The vector loop that runs ahead of a loop which opt/vectors.ts has planned, and advances its counter and its sums.
import { constantOf, type Inst } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { remember } from "../ir/remember.ts";
import { word } from "../lir/builder.ts";
import { all, below, differs, lessOrEqual } from "../lir/conditions.ts";
import {
  Bank,
  BasicBlock,
  Format,
  type Memory,
  Opcode,
  type Operand,
  type Variable,
  VECTOR_BYTES,
} from "../lir/lir.ts";
import type { Stream, Sum, VectorLoop } from "../opt/vectors.ts";
import type { Emitter } from "./emitter.ts";

/** Vectors in one iteration. */
const UNROLLING = 4;
const LANE_FORMATS: Record<number, Format> = { 1: Format.U8, 2: Format.U16, 4: Format.U32, 8: Format.I64 };

const OPCODES: Partial<Record<Op, Opcode>> = {
  AddInt: Opcode.Add,
  AddWrapping: Opcode.Add,
  AddDouble: Opcode.Add,
  SubtractInt: Opcode.Subtract,
  SubtractWrapping: Opcode.Subtract,
  SubtractDouble: Opcode.Subtract,
  MultiplyDouble: Opcode.Multiply,
  DivideDouble: Opcode.Divide,
  SqrtDouble: Opcode.SquareRoot,
  AndInt: Opcode.And,
  OrInt: Opcode.Or,
  XorInt: Opcode.Xor,
  ShiftLeftInt: Opcode.ShiftLeft,
  ShiftRightInt: Opcode.ShiftRight,
  ShiftRightUnsignedInt: Opcode.ShiftRightUnsigned,
};

class VectorWriter {
  private readonly format: Format;
  private readonly laneCount: number;
  /** What is the same in every lane and every iteration. */
  private readonly splats = new Map<Inst, Variable>();
  private readonly bases = new Map<Inst, Variable>();

  constructor(
    private readonly e: Emitter,
    private readonly loop: VectorLoop,
    private readonly counter: Variable,
  ) {
    this.format = loop.hasDoubles ? Format.F64 : LANE_FORMATS[loop.laneBytes];
    this.laneCount = VECTOR_BYTES / loop.laneBytes;
  }

  private splat(scalar: Operand, format = this.format): Variable {
    return this.e.compute(Opcode.Splat, format, scalar, undefined, Bank.Vector);
  }

  /** Where the stream's element would be for a counter of zero. */
  private baseOf({ access, start, offset }: Stream): Variable {
    const { e } = this;
    const { laneBytes } = this.loop;
    const index = e.add(start ? e.use(start, "int") : 0, word(offset));
    return e.copy(e.addressOf(e.indexed(Format.U8, e.use(access.args[0], "pointer"), index, 0, laneBytes)));
  }

  /** A store must not reach what another stream touches in a different lane of the same vector. */
  private skipIfOverlapping(scalarLoop: BasicBlock): void {
    const { e, bases } = this;
    const accesses = [...bases.keys()];
    accesses.forEach((first, index) => {
      for (const second of accesses.slice(index + 1).filter((other) => first.rep === "none" || other.rep === "none")) {
        const distance = e.subtract(bases.get(first)!, bases.get(second)!);
        e.jumpIf(
          all(differs(distance, 0), () => below(e.add(distance, VECTOR_BYTES - 1), 2 * VECTOR_BYTES - 1)),
          scalarLoop,
        );
      }
    });
  }

  private prepareSplats(): void {
    const { body, sums, hasDoubles } = this.loop;
    const operands = body.flatMap(({ info, args }) => (info.args[0] === "pointer" ? args.slice(2) : args));
    for (const value of [...operands, ...sums.map(({ addend }) => addend)].filter((each) => !body.includes(each)))
      remember(this.splats, value, () => this.splat(this.e.use(value, hasDoubles ? "double" : "int")));
  }

  /** Returns the lanes of each value. */
  private writeBody(vectorIndex: number): (value: Inst) => Variable {
    const { e, loop } = this;
    const lanes = new Map(this.splats);
    const place = (access: Inst): Memory =>
      e.indexed(Format.Vector, this.bases.get(access)!, this.counter, vectorIndex * VECTOR_BYTES, loop.laneBytes);
    for (const inst of loop.body) {
      const { op, args, info, rep } = inst;
      const opcode = OPCODES[op]!;
      if (info.args[0] !== "pointer") {
        const right =
          opcode >= Opcode.ShiftLeft && opcode <= Opcode.ShiftRightUnsigned
            ? (constantOf(args[1]) as number)
            : lanes.get(args[1]);
        lanes.set(inst, e.compute(opcode, this.format, lanes.get(args[0])!, right));
      } else if (rep === "none") e.move(place(inst), lanes.get(args[2])!);
      else lanes.set(inst, e.copy(place(inst)));
    }
    return (value) => lanes.get(value)!;
  }

  /** Adds neighbouring unsigned lanes into lanes of twice the width, until those have 64 bits. */
  private widen(lanes: Variable, bytes: number): Variable {
    const { e } = this;
    if (bytes === 1) return e.compute(Opcode.SumBytes, Format.U8, lanes);
    if (bytes === 8) return lanes;
    const [wide, bits] = [LANE_FORMATS[2 * bytes], 8 * bytes];
    const upper = (vector: Variable): Variable => e.compute(Opcode.ShiftRightUnsigned, wide, vector, bits);
    return this.widen(
      e.compute(Opcode.Add, wide, upper(lanes), upper(e.compute(Opcode.ShiftLeft, wide, lanes, bits))),
      2 * bytes,
    );
  }

  /** A signed lane is made unsigned by adding half its range, which is taken off the total again. */
  private finishSum({ isSigned, wraps }: Sum, total: Variable, partial: Variable, first: Variable): void {
    const { e } = this;
    const halves = e.reserve(2);
    e.move(halves.plus(0, Format.Vector), partial);
    let sum = e.add(e.add(total, halves), halves.plus(8));
    if (isSigned)
      sum = e.subtract(
        sum,
        e.compute(Opcode.ShiftLeft, Format.I64, e.subtract(this.counter, first), 8 * this.loop.laneBytes - 1),
      );
    e.move(total, wraps ? e.extend(sum, Format.I32) : sum);
  }

  write(homeOf: (phi: Inst) => Variable): void {
    const { e, loop, counter } = this;
    const step = UNROLLING * this.laneCount;
    const lastStart = e.subtract(e.use(loop.limit, "int"), step);
    const scalarLoop = e.newBlock();
    e.jumpUnless(lessOrEqual(counter, lastStart), scalarLoop);
    for (const stream of loop.streams) this.bases.set(stream.access, this.baseOf(stream));
    this.skipIfOverlapping(scalarLoop);
    this.prepareSplats();
    const first = e.copy(counter);
    const partials = loop.sums.map(() => this.splat(0, Format.I64));
    const signBits = loop.hasDoubles ? undefined : this.splat(-(2 ** (8 * loop.laneBytes - 1)));

    const [again, after] = [new BasicBlock(e.block.frequency * step, e.block.isCold), e.newBlock()];
    again.startsLoop = true;
    e.bind(again);
    for (let vectorIndex = 0; vectorIndex < UNROLLING; vectorIndex++) {
      const lanesOf = this.writeBody(vectorIndex);
      loop.sums.forEach(({ addend, isSigned }, index) => {
        const unsigned = isSigned ? e.compute(Opcode.Xor, this.format, lanesOf(addend), signBits) : lanesOf(addend);
        e.move(
          partials[index],
          e.compute(Opcode.Add, Format.I64, partials[index], this.widen(unsigned, loop.laneBytes)),
        );
      });
    }
    e.increase(counter, step);
    e.jumpIf(lessOrEqual(counter, lastStart), again);
    e.bind(after);
    loop.sums.forEach((sum, index) => this.finishSum(sum, homeOf(sum.phi), partials[index], first));
    e.bind(scalarLoop);
  }
}

/** `homeOf` gives the variable of one of the loop's phis, which holds its first value. */
export function writeVectorLoop(e: Emitter, loop: VectorLoop, homeOf: (phi: Inst) => Variable): void {
  new VectorWriter(e, loop, homeOf(loop.counter)).write(homeOf);
}
