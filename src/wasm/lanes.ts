// The operators on vectors that move lanes or bits about, and compute nothing.
import { differs } from "../lir/conditions.ts";
import { Bank, Format, Opcode, type Operand, VECTOR_BYTES } from "../lir/lir.ts";
import { SIMD } from "./instructions.ts";
import type { Machine } from "./machine.ts";
import type { Emit, OperatorTable } from "./operator.ts";
import * as x from "./natives.ts";

/** By the base-2 logarithm of a lane's bytes, which is called its width. */
export const LANE_FORMATS = [Format.U8, Format.U16, Format.U32, Format.I64];

export const zeros = (m: Machine): Operand => m.repeated(1, 0);
export const invert = (m: Machine, a: Operand): Operand => m.combine(x.PXOR, a, m.repeated(1, 0xff));

export const selectBits = (m: Machine, a: Operand, b: Operand, mask: Operand): Operand =>
  m.combine(x.POR, m.combine(x.PAND, a, mask), m.combine(x.PANDN, mask, b));

export function splat(m: Machine, width: number, value: Operand): Operand {
  if (typeof value === "number") return m.copy(m.repeated(1 << width, value));
  return m.compute(Opcode.Splat, LANE_FORMATS[width], value, undefined, Bank.Vector);
}

export const extract = (m: Machine, width: number, a: Operand, lane: number): Operand =>
  m.derive(x.pextr(width, lane), m.hold(a), Bank.Word);

export function shuffle(m: Machine, a: Operand, b: Operand, lanes: Uint8Array): Operand {
  const pick = (from: Operand, half: number): Operand => {
    const order = lanes.map((lane) => (a === b || lane >> 4 === half ? lane % VECTOR_BYTES : 0x80));
    return m.combine(x.PSHUFB, from, m.shared.vector(order));
  };
  if (a === b || lanes.every((lane) => lane < VECTOR_BYTES)) return pick(a, 0);
  return lanes.every((lane) => lane >= VECTOR_BYTES) ? pick(b, 1) : m.combine(x.POR, pick(a, 0), pick(b, 1));
}

function defineAccessToLanes(table: OperatorTable): void {
  const define = (
    op: number,
    text: string,
    width: number,
    emit: (m: Machine, a: Operand, b: Operand, lane: number) => Operand,
  ): void =>
    table.defineOnLane(SIMD + op, text, VECTOR_BYTES >> width, (m, a, b, lane) => emit(m, a, b, lane as number));
  [22, 25, 27, 29].forEach((op, width) => {
    const letter = width === 3 ? "l" : "i";
    table.define(SIMD + 15 + width, `${letter}:v`, (m, a) => splat(m, width, a));
    define(op, `v:${letter}`, width, (m, a, _, lane) => extract(m, width, a, lane));
    define(op + 1, `v${letter}:v`, width, (m, a, b, lane) => m.combine(x.pinsr(width, lane), a, b));
  });
  [Format.I8, Format.I16].forEach((format, width) =>
    define(21 + 3 * width, "v:i", width, (m, a, _, lane) =>
      m.extend(m.extend(extract(m, width, a, lane), format), Format.U32),
    ),
  );
  table.define(SIMD + 19, "f:v", (m, a) => m.derive(x.pshufd(2, 0), a, Bank.Vector));
  table.define(SIMD + 20, "d:v", (m, a) => m.derive(x.pshufd(3, 0), a, Bank.Vector));
  define(31, "v:f", 2, (m, a, _, lane) => m.derive(x.pshufd(2, lane), a, Bank.Double));
  define(32, "vf:v", 2, (m, a, b, lane) => m.combine(x.insertps(lane), a, b));
  define(33, "v:d", 3, (m, a, _, lane) => m.derive(x.pshufd(3, lane), a, Bank.Double));
  define(34, "vd:v", 3, (m, a, b, lane) => m.combine(lane ? x.UNPCKLPD : x.MOVSD, a, b));
}

export function defineLanes(table: OperatorTable): void {
  defineAccessToLanes(table);
  // The saturating sum sets the top bit of every index that is out of range, which gives a zero.
  const swizzle: Emit = (m, a, b) => m.combine(x.PSHUFB, a, m.combine(x.PADDUS[0], b, m.repeated(1, 0x70)));
  table.define(SIMD + 14, "vv:v", swizzle);
  table.define(SIMD + 77, "v:v", invert);
  table.define(
    SIMD + 78,
    "vv:v",
    (m, a, b) => m.combine(x.PAND, a, b),
    (m, a, b) => m.combine(x.PANDN, b, a),
    (m, a, b) => m.combine(x.POR, a, b),
    (m, a, b) => m.combine(x.PXOR, a, b),
  );
  table.define(SIMD + 82, "vvv:v", selectBits);
  table.define(SIMD + 83, "v:i", (m, a) =>
    differs(m.derive(x.PMOVMSKB, m.combine(x.PCMPEQ[0], a, zeros(m)), Bank.Word), 0xffff),
  );
  // A relaxed operator may always give what the exact one does.
  table.define(SIMD + 256, "vv:v", swizzle);
  table.define(SIMD + 265, "vvv:v", selectBits, selectBits, selectBits, selectBits);
}
