// The instructions that WebAssembly needs and the low-level IR has no op for. They go by their names on x86-64, where
// each is one instruction of up to SSE 4.2, and neon.ts has what does the same on arm64. A list has one for each width
// of lane, from 8 bits up.
import { type Native, Role } from "../lir/lir.ts";
import * as neon from "./neon.ts";
import { binary, Bitwise, inLanes, Lanewise, type Steps, unary, UNSIGNED } from "./neon.ts";

function sse(code: number, steps: Steps, immediate?: number, isWide = false, writesOperand = false): Native {
  return { code, immediate, isWide, writesOperand, steps };
}

/** With the prefix 66. A code above 0xff has its second escape in front. */
const packed = (code: number, steps: Steps, immediate?: number): Native =>
  sse(0x660000 | (code > 0xff ? code : 0x0f00 | code), steps, immediate);
const byLane = (stepsFor: (width: number) => Steps, ...codes: number[]): Native[] =>
  codes.map((code, width) => packed(code, stepsFor(width)));
const lanewise = (twin: number, ...codes: number[]): Native[] =>
  byLane((width) => binary(inLanes(twin, width)), ...codes);

export const PAND = packed(0xdb, binary(Bitwise.And));
export const PANDN = packed(0xdf, [[Bitwise.AndNot, Role.Result, Role.Right, Role.Left]]);
export const POR = packed(0xeb, binary(Bitwise.Or));
export const PXOR = packed(0xef, binary(Bitwise.Xor));
export const PADD = lanewise(Lanewise.Add, 0xfc, 0xfd, 0xfe, 0xd4);
export const PSUB = lanewise(Lanewise.Subtract, 0xf8, 0xf9, 0xfa, 0xfb);
export const PADDS = lanewise(Lanewise.SaturatingAdd, 0xec, 0xed);
export const PADDUS = lanewise(Lanewise.SaturatingAdd | UNSIGNED, 0xdc, 0xdd);
export const PSUBS = lanewise(Lanewise.SaturatingSubtract, 0xe8, 0xe9);
export const PSUBUS = lanewise(Lanewise.SaturatingSubtract | UNSIGNED, 0xd8, 0xd9);
export const PCMPEQ = lanewise(Lanewise.Equal, 0x74, 0x75, 0x76, 0x3829);
export const PCMPGT = lanewise(Lanewise.Greater, 0x64, 0x65, 0x66, 0x3837);
export const PMINS = lanewise(Lanewise.Minimum, 0x3838, 0xea, 0x3839);
export const PMINU = lanewise(Lanewise.Minimum | UNSIGNED, 0xda, 0x383a, 0x383b);
export const PMAXS = lanewise(Lanewise.Maximum, 0x383c, 0xee, 0x383d);
export const PMAXU = lanewise(Lanewise.Maximum | UNSIGNED, 0xde, 0x383e, 0x383f);
export const PAVG = lanewise(Lanewise.Average, 0xe0, 0xe3);
export const PABS = byLane((width) => unary(inLanes(Lanewise.Absolute, width)), 0x381c, 0x381d, 0x381e);

/** These four go by the width of the narrower lanes. */
export const PACKSS = byLane((width) => neon.pack(Lanewise.SaturatingNarrow, width), 0x63, 0x6b);
export const PACKUS = byLane((width) => neon.pack(Lanewise.Narrow | UNSIGNED, width), 0x67, 0x382b);
export const PMOVSX = byLane((width) => neon.widen(0, width), 0x3820, 0x3823, 0x3825);
export const PMOVZX = byLane((width) => neon.widen(UNSIGNED, width), 0x3830, 0x3833, 0x3835);

export const PMULLW = packed(0xd5, binary(inLanes(Lanewise.Multiply, 1)));
export const PMULLD = packed(0x3840, binary(inLanes(Lanewise.Multiply, 2)));
export const PMULDQ = packed(0x3828, neon.multiplyEvenLanes(0));
export const PMULUDQ = packed(0xf4, neon.multiplyEvenLanes(UNSIGNED));
/** The one product that overflows wraps on x86-64, and saturates on arm64. */
export const PMULHRSW = packed(0x380b, binary(inLanes(Lanewise.MultiplyFractions, 1)));
export const PMADDWD = packed(0xf5, neon.ADD_PRODUCTS_OF_16_BITS);
export const PMADDUBSW = packed(0x3804, neon.ADD_PRODUCTS_OF_BYTES);

/** The count is in a vector. `width` is 1 or more. */
export const psll = (width: number): Native => packed(0xf0 + width, neon.shiftByLowLane(0, false, width));
export const psra = (width: number): Native => packed(0xe0 + width, neon.shiftByLowLane(0, true, width));
export const psrl = (width: number): Native => packed(0xd0 + width, neon.shiftByLowLane(UNSIGNED, true, width));

export const PSHUFB = packed(0x3800, neon.LOOK_UP_BYTES);
export const PUNPCKLBW = packed(0x60, binary(Lanewise.InterleaveLow));
export const PUNPCKHBW = packed(0x68, binary(Lanewise.InterleaveHigh));
export const UNPCKLPS = sse(0x0f14, binary(inLanes(Lanewise.InterleaveLow, 2)));
/** The even lanes of the left operand, and then those of the right. */
export const SHUFPS_EVEN = sse(0x0fc6, binary(inLanes(Lanewise.EvenLanes, 2)), 0x88);
export const PMOVMSKB = packed(0xd7, neon.signBits(0));
export const MOVMSKPS = sse(0x0f50, neon.signBits(2));
export const MOVMSKPD = packed(0x50, neon.signBits(3));

/** Puts one lane, of 32 or 64 bits, in all. */
export const pshufd = (width: number, lane: number): Native =>
  packed(0x70, neon.duplicate(width, lane), width === 2 ? 0x55 * lane : 0x44 + 0xaa * lane);
export const insertps = (lane: number): Native => packed(0x3a21, neon.insertFloat(2, lane), lane << 4);
export const MOVSD = sse(0xf20f10, neon.insertFloat(3, 0));
export const UNPCKLPD = packed(0x14, neon.insertFloat(3, 1));
export const pinsr = (width: number, lane: number): Native =>
  sse([0x663a20, 0x660fc4, 0x663a22, 0x663a22][width], neon.insertWord(width, lane), lane, width === 3);
export const pextr = (width: number, lane: number): Native =>
  sse(0x663a14 + Math.min(width, 2), neon.extract(width, lane), lane, width === 3, true);

export const MOVD = packed(0x6e, unary(neon.FROM_WORD_32));
export const MOVQ = sse(0xf30f7e, unary(neon.FROM_WORD_64));
export const MOVSS = sse(0xf30f10, unary(neon.FROM_WORD_32));
export const STORE_MOVSS = sse(0xf30f11, unary(neon.TO_WORD_32), undefined, false, true);

export const CVTSS2SD = sse(0xf30f5a, unary(neon.SINGLE_TO_DOUBLE));
export const CVTSD2SS = sse(0xf20f5a, unary(neon.DOUBLE_TO_SINGLE));
export const CVTSI2SS = sse(0xf30f2a, unary(neon.WORD_TO_SINGLE, Role.Right), undefined, true);
export const CVTPS2PD = sse(0x0f5a, unary(neon.SINGLES_TO_DOUBLES));
export const CVTPD2PS = packed(0x5a, unary(neon.DOUBLES_TO_SINGLES));
export const CVTDQ2PS = sse(0x0f5b, unary(neon.TO_FLOATS));
export const CVTDQ2PD = sse(0xf30fe6, neon.LOW_INTEGERS_TO_DOUBLES);
/** These two give the least integer for what is too small, and anything for a NaN or what is too large. */
export const CVTTPS2DQ = sse(0xf30f5b, unary(neon.TO_INTEGERS));
export const CVTTPD2DQ = packed(0xe6, neon.DOUBLES_TO_LOW_INTEGERS);

export const POPCNT = sse(0xf30fb8, neon.COUNT_BITS, undefined, true);
export const BSF = sse(0x0fbc, neon.LOWEST_BIT, undefined, true);

/** The last byte of the instructions on floats. */
export enum FloatOp {
  SquareRoot = 0x51,
  Add = 0x58,
  Multiply,
  Subtract = 0x5c,
  Minimum,
  Divide,
  Maximum,
  Compare = 0xc2,
}

export enum Predicate {
  Equal,
  Less,
  LessOrEqual,
  Unordered,
  NotEqual,
}

/** In WebAssembly's order: up, down, towards zero, to the nearest. */
export const ROUNDINGS = [10, 9, 11, 8];

/** A width of float, alone or in each lane of a vector. */
export class FloatShape {
  readonly signBit: bigint;
  readonly quietNan: bigint;
  private readonly precision: number;

  constructor(
    readonly bytes: number,
    private readonly isVector: boolean,
    private readonly prefix: number,
    private readonly roundingCode: number,
  ) {
    this.signBit = 1n << BigInt(8 * bytes - 1);
    this.quietNan = bytes === 4 ? 0x7fc0_0000n : 0x7ff8n << 48n;
    this.precision = bytes === 4 ? 0 : neon.DOUBLE_PRECISION;
  }

  instruction(op: FloatOp, predicate?: Predicate): Native {
    return sse((this.prefix << 16) | 0x0f00 | op, this.stepsOf(op, predicate), predicate);
  }

  rounding(mode: number): Native {
    return packed(this.roundingCode, unary(this.codeAmong(neon.ROUNDINGS[mode & 3])), mode);
  }

  private codeAmong(codes: readonly number[]): number {
    return codes[Number(this.isVector)] | this.precision;
  }

  private stepsOf(op: FloatOp, predicate: Predicate | undefined): Steps {
    if (op === FloatOp.Compare) return neon.comparisons(this.precision)[predicate!];
    if (op === FloatOp.Minimum || op === FloatOp.Maximum) return neon.extreme(this.precision, op === FloatOp.Maximum);
    const code = this.codeAmong(neon.ON_FLOATS[FloatOp[op] as keyof typeof neon.ON_FLOATS]);
    return op === FloatOp.SquareRoot ? unary(code) : binary(code);
  }
}

export const SINGLE = new FloatShape(4, false, 0xf3, 0x3a0a);
export const DOUBLE = new FloatShape(8, false, 0xf2, 0x3a0b);
export const SINGLES = new FloatShape(4, true, 0, 0x3a08);
export const DOUBLES = new FloatShape(8, true, 0x66, 0x3a09);
