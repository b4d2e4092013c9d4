// The instructions of x86-64 that WebAssembly needs and the low-level IR has no op for, under their usual names.
// They go up to SSE 4.2. A list has one for each width of lane, from 8 bits up.
import type { Native } from "../lir/lir.ts";

export function sse(code: number, immediate?: number, isWide = false, writesOperand = false): Native {
  return { code, immediate, isWide, writesOperand };
}

/** With the prefix 66. A code above 0xff has its second escape in front. */
export const packed = (code: number, immediate?: number): Native =>
  sse(0x660000 | (code > 0xff ? code : 0x0f00 | code), immediate);
const byLane = (...codes: number[]): Native[] => codes.map((code) => packed(code));

export const [PAND, PANDN, POR, PXOR] = byLane(0xdb, 0xdf, 0xeb, 0xef);
export const PADD = byLane(0xfc, 0xfd, 0xfe, 0xd4);
export const PSUB = byLane(0xf8, 0xf9, 0xfa, 0xfb);
export const [PADDS, PADDUS, PSUBS, PSUBUS] = [0xec, 0xdc, 0xe8, 0xd8].map((code) => byLane(code, code + 1));
export const PCMPEQ = byLane(0x74, 0x75, 0x76, 0x3829);
export const PCMPGT = byLane(0x64, 0x65, 0x66, 0x3837);
export const PMINS = byLane(0x3838, 0xea, 0x3839);
export const PMINU = byLane(0xda, 0x383a, 0x383b);
export const PMAXS = byLane(0x383c, 0xee, 0x383d);
export const PMAXU = byLane(0xde, 0x383e, 0x383f);
export const PABS = byLane(0x381c, 0x381d, 0x381e);
export const PAVG = byLane(0xe0, 0xe3);
/** By the width of the narrower lanes. */
export const PACKSS = byLane(0x63, 0x6b);
export const PACKUS = byLane(0x67, 0x382b);
export const PMOVSX = byLane(0x3820, 0x3823, 0x3825);
export const PMOVZX = byLane(0x3830, 0x3833, 0x3835);
export const [PMULLW, PMULLD, PMULDQ, PMULUDQ, PMULHRSW] = byLane(0xd5, 0x3840, 0x3828, 0xf4, 0x380b);
export const [PMADDWD, PMADDUBSW, PSHUFB, PUNPCKLBW, PUNPCKHBW, PMOVMSKB] = byLane(
  0xf5,
  0x3804,
  0x3800,
  0x60,
  0x68,
  0xd7,
);
export const [MOVMSKPS, MOVMSKPD] = [sse(0x0f50), packed(0x50)];
export const [UNPCKLPS, UNPCKLPD, MOVSD] = [sse(0x0f14), packed(0x14), sse(0xf20f10)];
export const [MOVD, MOVQ, MOVSS] = [packed(0x6e), sse(0xf30f7e), sse(0xf30f10)];
export const STORE_MOVSS = sse(0xf30f11, undefined, false, true);
export const [CVTSS2SD, CVTSD2SS, CVTSI2SS] = [sse(0xf30f5a), sse(0xf20f5a), sse(0xf30f2a, undefined, true)];
export const [CVTPS2PD, CVTPD2PS, CVTDQ2PS, CVTDQ2PD] = [sse(0x0f5a), packed(0x5a), sse(0x0f5b), sse(0xf30fe6)];
export const [CVTTPS2DQ, CVTTPD2DQ] = [sse(0xf30f5b), packed(0xe6)];
export const [POPCNT, BSF] = [sse(0xf30fb8, undefined, true), sse(0x0fbc, undefined, true)];

export const pshufd = (order: number): Native => packed(0x70, order);
export const shufps = (order: number): Native => sse(0x0fc6, order);
export const insertps = (lane: number): Native => packed(0x3a21, lane << 4);
export const pinsr = (width: number, lane: number): Native =>
  sse([0x663a20, 0x660fc4, 0x663a22, 0x663a22][width], lane, width === 3);
export const pextr = (width: number, lane: number): Native =>
  sse(0x663a14 + Math.min(width, 2), lane, width === 3, true);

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

  constructor(
    readonly bytes: number,
    private readonly prefix: number,
    private readonly roundingCode: number,
  ) {
    this.signBit = 1n << BigInt(8 * bytes - 1);
    this.quietNan = bytes === 4 ? 0x7fc0_0000n : 0x7ff8n << 48n;
  }

  instruction(op: FloatOp, predicate?: Predicate): Native {
    return sse((this.prefix << 16) | 0x0f00 | op, predicate);
  }

  rounding(mode: number): Native {
    return packed(this.roundingCode, mode);
  }
}

export const SINGLE = new FloatShape(4, 0xf3, 0x3a0a);
export const DOUBLE = new FloatShape(8, 0xf2, 0x3a0b);
export const SINGLES = new FloatShape(4, 0, 0x3a08);
export const DOUBLES = new FloatShape(8, 0x66, 0x3a09);
