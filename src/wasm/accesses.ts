// Loads and stores, by their numbers. None checks its address: all that it can reach beyond the memory is a guard region.
import { Bank, bytesOf, Format, type Memory, Opcode, type Operand, type Variable, VECTOR_BYTES } from "../lir/lir.ts";
import { SIMD } from "./instructions.ts";
import { extract, LANE_FORMATS, splat } from "./lanes.ts";
import { type Machine, narrow } from "./machine.ts";
import { type Signature, signatureOf } from "./operator.ts";
import * as x from "./natives.ts";

type EmitAccess = (m: Machine, place: Memory, value: Operand, lane: number) => Operand | void;

export interface Access extends Signature {
  readonly format: Format;
  readonly size: number;
  readonly emit: EmitAccess;
}

export const ACCESSES: (Access | undefined)[] = Array.from({ length: 0x320 });

function define(op: number, text: string, format: Format, emit: EmitAccess, laneCount = 0): void {
  ACCESSES[op] = { ...signatureOf(text, laneCount), format, size: bytesOf(format), emit };
}

/** A load may trap, so it stays even if nothing reads its result. */
function kept(result: Variable): Variable {
  result.uses++;
  return result;
}

const load = (m: Machine, place: Memory): Operand => kept(m.copy(place));
const loadSigned32: EmitAccess = (m, place) => m.extend(load(m, place), Format.U32);
const loadLowHalf = (m: Machine, place: Memory): Operand => kept(m.derive(x.MOVQ, place, Bank.Vector));
const store: EmitAccess = (m, place, value) => void m.move(place, place.format < Format.I64 ? narrow(value) : value);

const { I8, U8, I16, U16, I32, U32, I64, F64, Vector } = Format;

define(0x28, "i:i", U32, load);
define(0x29, "i:l", I64, load);
define(0x2a, "i:f", U32, (m, place) => kept(m.derive(x.MOVSS, place, Bank.Double)));
define(0x2b, "i:d", F64, load);
[I8, U8, I16, U16].forEach((format, index) => define(0x2c + index, "i:i", format, index % 2 ? load : loadSigned32));
[I8, U8, I16, U16, I32, U32].forEach((format, index) => define(0x30 + index, "i:l", format, load));
define(0x36, "ii:", U32, store);
define(0x37, "il:", I64, store);
define(0x38, "if:", U32, (m, place, value) => void (m.emit(Opcode.Native, I64, place, value).native = x.STORE_MOVSS));
define(0x39, "id:", F64, store);
[U8, U16].forEach((format, index) => define(0x3a + index, "ii:", format, store));
[U8, U16, U32].forEach((format, index) => define(0x3c + index, "il:", format, store));

define(SIMD, "i:v", Vector, load);
define(SIMD + 11, "iv:", Vector, store);
define(SIMD + 92, "i:v", U32, (m, place) => kept(m.derive(x.MOVD, place, Bank.Vector)));
define(SIMD + 93, "i:v", I64, loadLowHalf);
[0, 1, 2]
  .flatMap((width) => [x.PMOVSX[width], x.PMOVZX[width]])
  .forEach((extend, index) =>
    define(SIMD + 1 + index, "i:v", I64, (m, place) => m.derive(extend, loadLowHalf(m, place))),
  );
LANE_FORMATS.forEach((format, width) => {
  const laneCount = VECTOR_BYTES >> width;
  define(SIMD + 7 + width, "i:v", format, (m, place) => splat(m, width, load(m, place)));
  define(
    SIMD + 84 + width,
    "iv:v",
    format,
    (m, place, vector, lane) => m.combine(x.pinsr(width, lane), vector, load(m, place)),
    laneCount,
  );
  define(
    SIMD + 88 + width,
    "iv:",
    format,
    (m, place, vector, lane) => void m.move(place, extract(m, width, vector, lane)),
    laneCount,
  );
});
