// The operators on vectors of integers. A lane's width is the base-2 logarithm of its bytes.
import { equal } from "../lir/conditions.ts";
import { Bank, Format, type Native, Opcode, type Operand } from "../lir/lir.ts";
import { SIMD } from "./instructions.ts";
import { invert, LANE_FORMATS, splat, zeros } from "./lanes.ts";
import { type Machine, narrow } from "./machine.ts";
import type { OperatorTable } from "./operator.ts";
import * as x from "./natives.ts";

type Binary = (m: Machine, a: Operand, b: Operand) => Operand;
type Unary = (m: Machine, a: Operand) => Operand;

const plain =
  (native: Native): Binary =>
  (m, a, b) =>
    m.combine(native, a, b);
const swapped =
  (binary: Binary): Binary =>
  (m, a, b) =>
    binary(m, b, a);
const inverted =
  (binary: Binary): Binary =>
  (m, a, b) =>
    invert(m, binary(m, a, b));

const SHIFTS = [Opcode.ShiftLeft, Opcode.ShiftRight, Opcode.ShiftRightUnsigned];
const SHIFTS_BY_VECTOR = [x.psll, x.psra, x.psrl];
const BITS_IN_NIBBLE = Uint8Array.of(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);

/** For the shifts that the processor has. */
export function shiftLanes(m: Machine, opcode: Opcode, width: number, a: Operand, count: Operand): Operand {
  if (typeof count === "number") return m.compute(opcode, LANE_FORMATS[width], a, count);
  return m.combine(SHIFTS_BY_VECTOR[SHIFTS.indexOf(opcode)](width), a, m.derive(x.MOVD, count, Bank.Vector));
}

function shiftBytes(m: Machine, opcode: Opcode, a: Operand, count: Operand): Operand {
  if (opcode === Opcode.ShiftRight) {
    const further = typeof count === "number" ? count + 8 : m.add(count, 8);
    const [low, high] = [x.PUNPCKLBW, x.PUNPCKHBW].map((unpack) =>
      shiftLanes(m, opcode, 1, m.combine(unpack, a, a), further),
    );
    return m.combine(x.PACKSS[0], low, high);
  }
  const kept =
    typeof count !== "number"
      ? m.compute(opcode, Format.U32, 0xff, count)
      : opcode === Opcode.ShiftLeft
        ? 0xff << count
        : 0xff >> count;
  return m.combine(x.PAND, shiftLanes(m, opcode, 1, a, count), splat(m, 0, kept));
}

function shift(opcode: Opcode, width: number): Binary {
  return (m, a, b) => {
    const [given, mask] = [narrow(b), (8 << width) - 1];
    const count = typeof given === "number" ? given & mask : m.and(given, mask, Format.U32);
    if (width === 0) return shiftBytes(m, opcode, a, count);
    if (width < 3 || opcode !== Opcode.ShiftRight) return shiftLanes(m, opcode, width, a, count);
    const [shifted, sign] = [a, m.repeated(8, 1n << 63n)].map((each) =>
      shiftLanes(m, Opcode.ShiftRightUnsigned, 3, each, count),
    );
    return m.combine(x.PSUB[3], m.combine(x.PXOR, shifted, sign), sign);
  };
}

function comparisons(width: number): Binary[] {
  const [same, greater] = [plain(x.PCMPEQ[width]), plain(x.PCMPGT[width])];
  const signed = [swapped(greater), greater, inverted(greater), inverted(swapped(greater))];
  if (width === 3) return [same, inverted(same), ...signed];
  const atMost: Binary = (m, a, b) => same(m, m.combine(x.PMINU[width], a, b), a);
  const unsigned = [inverted(swapped(atMost)), inverted(atMost), atMost, swapped(atMost)];
  return [same, inverted(same), ...signed.flatMap((each, index) => [each, unsigned[index]])];
}

/** To lanes of this width: the low and the high half, signed and then unsigned. */
function extensions(width: number): Unary[] {
  return [x.PMOVSX, x.PMOVZX].flatMap((extend): Unary[] => [
    (m, a) => m.derive(extend[width - 1], a),
    (m, a) => m.derive(extend[width - 1], m.derive(x.pshufd(3, 1), a)),
  ]);
}

const multiply64: Binary = (m, a, b) => {
  const upper = (each: Operand): Operand => shiftLanes(m, Opcode.ShiftRightUnsigned, 3, each, 32);
  const cross = m.combine(x.PADD[3], m.combine(x.PMULUDQ, upper(a), b), m.combine(x.PMULUDQ, upper(b), a));
  return m.combine(x.PADD[3], m.combine(x.PMULUDQ, a, b), shiftLanes(m, Opcode.ShiftLeft, 3, cross, 32));
};

const absolute64: Unary = (m, a) => {
  const sign = m.combine(x.PCMPGT[3], zeros(m), a);
  return m.combine(x.PSUB[3], m.combine(x.PXOR, a, sign), sign);
};

const countBits: Unary = (m, a) => {
  const count = (nibbles: Operand): Operand =>
    m.combine(x.PSHUFB, m.shared.vector(BITS_IN_NIBBLE), m.combine(x.PAND, nibbles, m.repeated(1, 0xf)));
  return m.combine(x.PADD[0], count(a), count(shiftLanes(m, Opcode.ShiftRightUnsigned, 1, a, 4)));
};

/** x86-64 wraps the one product that overflows. */
const multiplyFractions: Binary = (m, a, b) => {
  const product = m.combine(x.PMULHRSW, a, b);
  return m.combine(x.PXOR, product, m.combine(x.PCMPEQ[1], product, m.repeated(2, 0x8000)));
};

function signBits(m: Machine, width: number, a: Operand): Operand {
  const lanes = width === 1 ? m.combine(x.PACKSS[0], a, zeros(m)) : a;
  return m.derive([x.PMOVMSKB, x.PMOVMSKB, x.MOVMSKPS, x.MOVMSKPD][width], m.hold(lanes), Bank.Word);
}

/** Each width has a run of 32 numbers, laid out alike. */
function defineWidth(table: OperatorTable, width: number): void {
  const first = SIMD + 96 + 32 * width;
  const binary = (offset: number, ...natives: Native[]): void =>
    table.define(first + offset, "vv:v", ...natives.map(plain));
  table.define(width < 3 ? SIMD + 35 + 10 * width : first + 22, "vv:v", ...comparisons(width));
  table.define(first, "v:v", width < 3 ? (m, a) => m.derive(x.PABS[width], a) : absolute64, (m, a) =>
    m.combine(x.PSUB[width], zeros(m), a),
  );
  table.define(
    first + 3,
    "v:i",
    (m, a) => equal(signBits(m, 0, m.combine(x.PCMPEQ[width], a, zeros(m))), 0),
    (m, a) => signBits(m, width, a),
  );
  table.define(first + 11, "vi:v", ...SHIFTS.map((opcode) => shift(opcode, width)));
  binary(14, x.PADD[width]);
  binary(17, x.PSUB[width]);
  if (width < 3) binary(22, x.PMINS[width], x.PMINU[width], x.PMAXS[width], x.PMAXU[width]);
  if (width < 2) {
    binary(5, x.PACKSS[width], x.PACKUS[width]);
    binary(15, x.PADDS[width], x.PADDUS[width]);
    binary(18, x.PSUBS[width], x.PSUBUS[width]);
    binary(27, x.PAVG[width]);
  }
  if (width === 0) return;
  const multiply = width === 1 ? x.PMULLW : x.PMULLD;
  const extendedProducts = extensions(width).map((extend, index): Binary => {
    const native = width < 3 ? multiply : index < 2 ? x.PMULDQ : x.PMULUDQ;
    return (m, a, b) => m.combine(native, extend(m, a), extend(m, b));
  });
  table.define(first + 7, "v:v", ...extensions(width));
  table.define(first + 21, "vv:v", width < 3 ? plain(multiply) : multiply64);
  table.define(first + 28, "vv:v", ...extendedProducts);
}

export function defineVectorIntegers(table: OperatorTable): void {
  for (let width = 0; width < 4; width++) defineWidth(table, width);
  const addSignedPairs: Unary = (m, a) => m.combine(x.PMADDWD, a, m.repeated(2, 1));
  table.define(SIMD + 98, "v:v", countBits);
  table.define(
    SIMD + 124,
    "v:v",
    (m, a) => m.combine(x.PMADDUBSW, m.repeated(1, 1), a),
    (m, a) => m.combine(x.PMADDUBSW, a, m.repeated(1, 1)),
    addSignedPairs,
    (m, a) =>
      m.combine(
        x.PADD[2],
        m.combine(x.PAND, a, m.repeated(4, 0xffff)),
        shiftLanes(m, Opcode.ShiftRightUnsigned, 2, a, 16),
      ),
  );
  table.define(SIMD + 130, "vv:v", multiplyFractions);
  table.define(SIMD + 186, "vv:v", plain(x.PMADDWD));
  table.define(SIMD + 273, "vv:v", multiplyFractions, swapped(plain(x.PMADDUBSW)));
  table.define(SIMD + 275, "vvv:v", (m, a, b, c) =>
    m.combine(x.PADD[2], addSignedPairs(m, m.combine(x.PMADDUBSW, b, a)), c),
  );
}
