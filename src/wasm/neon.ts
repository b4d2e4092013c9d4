// What arm64 runs in place of the instructions that natives.ts names. A lane's width is the base-2 logarithm of its bytes.
import { type NativeStep, Role } from "../lir/lir.ts";

export type Steps = readonly NativeStep[];

const { Result, Left, Right, First, Second, Third } = Role;

/** These take the width of their lanes, which for one that widens or narrows is that of the narrower. */
export enum Lanewise {
  Add = 0x4e208400,
  Subtract = 0x6e208400,
  AddPairs = 0x4e20bc00,
  SaturatingAdd = 0x4e200c00,
  SaturatingSubtract = 0x4e202c00,
  Average = 0x6e201400,
  Equal = 0x6e208c00,
  Greater = 0x4e203400,
  Maximum = 0x4e206400,
  Minimum = 0x4e206c00,
  Multiply = 0x4e209c00,
  MultiplyFractions = 0x6e20b400,
  MultiplyLong = 0x0e20c000,
  Shift = 0x4e204400,
  Absolute = 0x4e20b800,
  Negate = 0x6e20b800,
  Narrow = 0x0e212800,
  SaturatingNarrow = 0x0e214800,
  InterleaveLow = 0x4e003800,
  InterleaveHigh = 0x4e007800,
  EvenLanes = 0x4e001800,
}

export enum Bitwise {
  And = 0x4e201c00,
  AndNot = 0x4e601c00,
  Or = 0x4ea01c00,
  Xor = 0x6e201c00,
  /** The result is the mask too. */
  Select = 0x6e601c00,
  Not = 0x6e205800,
}

/** Turns a signed instruction into its unsigned twin. */
export const UNSIGNED = 1 << 29;
/** Makes one that widens or narrows work on the upper half. */
const UPPER = 1 << 30;

const [SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_AND_ADD, WIDEN] = [0x4f005400, 0x4f000400, 0x6f001400, 0x0f00a400];
const [INSERT_LANE, INSERT_WORD, EXTRACT_WORD, DUPLICATE] = [0x6e000400, 0x4e001c00, 0x0e003c00, 0x4e000400];
const [LOOK_UP, FILL_WITH_0x8F] = [0x4e000000, 0x4f04e5e0];
export const [FROM_WORD_32, FROM_WORD_64, TO_WORD_32] = [0x1e270000, 0x9e670000, 0x1e260000];
export const [SINGLE_TO_DOUBLE, DOUBLE_TO_SINGLE, WORD_TO_SINGLE] = [0x1e22c000, 0x1e624000, 0x9e220000];
export const [SINGLES_TO_DOUBLES, DOUBLES_TO_SINGLES] = [0x0e617800, 0x0e616800];
/** These two are for lanes of 32 bits, and for 64 with `DOUBLE_PRECISION`. */
export const [TO_FLOATS, TO_INTEGERS] = [0x4e21d800, 0x4ea1b800];
export const DOUBLE_PRECISION = 1 << 22;

export const inLanes = (code: number, width: number): number => code | (width << 22);
export const binary = (code: number): Steps => [[code, Result, Left, Right]];
export const unary = (code: number, operand = Left): Steps => [[code, Result, operand]];

const copy = (to: Role, from: Role): NativeStep => [Bitwise.Or, to, from, from];
const laneField = (width: number, lane: number): number => ((2 * lane + 1) << width) << 16;
const shiftRight = (code: number, width: number, count: number): number => code | (((16 << width) - count) << 16);
const insertLane = (width: number, lane: number, from: number): number =>
  INSERT_LANE | laneField(width, lane) | ((from << width) << 11);
const extractWord = (width: number, lane: number): number =>
  EXTRACT_WORD | laneField(width, lane) | (width === 3 ? UPPER : 0);
const changeCopy = (code: number): Steps => [copy(First, Left), [code, First, Right], copy(Result, First)];

export const duplicate = (width: number, lane: number): Steps => unary(DUPLICATE | laneField(width, lane));
export const extract = (width: number, lane: number): Steps => unary(extractWord(width, lane));
export const insertWord = (width: number, lane: number): Steps => changeCopy(INSERT_WORD | laneField(width, lane));
export const insertFloat = (width: number, lane: number): Steps => changeCopy(insertLane(width, lane, 0));
export const widen = (sign: number, width: number): Steps => unary(WIDEN | sign | ((8 << width) << 16));

export function pack(code: number, width: number): Steps {
  return [[inLanes(code, width), First, Left], [inLanes(code, width) | UPPER, First, Right], copy(Result, First)];
}

/** The processor shifts each lane by its own count, and to the right if that is negative. */
export function shiftByLowLane(sign: number, isRightward: boolean, width: number): Steps {
  const negation: Steps = isRightward ? [[Lanewise.Negate, First, First]] : [];
  return [
    [DUPLICATE | laneField(0, 0), First, Right],
    ...negation,
    [inLanes(Lanewise.Shift | sign, width), Result, Left, First],
  ];
}

/** Each step joins the bits of neighbouring lanes, until each half of the vector has its own in its lowest byte. */
export function signBits(width: number): Steps {
  const steps: NativeStep[] = [[shiftRight(SHIFT_RIGHT | UNSIGNED, width, (8 << width) - 1), First, Left]];
  for (let wider = width + 1; wider <= 3; wider++)
    steps.push([shiftRight(SHIFT_RIGHT_AND_ADD, wider, (4 << wider) - (1 << (wider - 1 - width))), First, First]);
  steps.push([insertLane(0, 1, 8), First, First]);
  if (width === 0) return [...steps, [extractWord(1, 0), Result, First]];
  steps.push([shiftRight(SHIFT_RIGHT_AND_ADD, 1, 8 - (8 >> width)), First, First]);
  return [...steps, [extractWord(0, 0), Result, First]];
}

/** An index counts only by its top bit and its lowest four. */
export const LOOK_UP_BYTES: Steps = [
  [FILL_WITH_0x8F, First],
  [Bitwise.And, First, First, Right],
  [LOOK_UP, Result, Left, First],
];

export function multiplyEvenLanes(sign: number): Steps {
  return [
    [inLanes(Lanewise.Narrow, 2), First, Left],
    [inLanes(Lanewise.Narrow, 2), Second, Right],
    [inLanes(Lanewise.MultiplyLong | sign, 2), Result, First, Second],
  ];
}

export const ADD_PRODUCTS_OF_16_BITS: Steps = [
  [inLanes(Lanewise.MultiplyLong, 1), First, Left, Right],
  [inLanes(Lanewise.MultiplyLong, 1) | UPPER, Second, Left, Right],
  [inLanes(Lanewise.AddPairs, 2), Result, First, Second],
];

const [UP_A_BYTE, DOWN_A_BYTE] = [SHIFT_LEFT | (24 << 16), shiftRight(SHIFT_RIGHT, 1, 8)];

/** The left operand's bytes are unsigned, and the right one's signed. */
export const ADD_PRODUCTS_OF_BYTES: Steps = [
  [DOWN_A_BYTE | UNSIGNED, First, Left],
  [DOWN_A_BYTE, Second, Right],
  [inLanes(Lanewise.Multiply, 1), First, First, Second],
  [UP_A_BYTE, Second, Left],
  [DOWN_A_BYTE | UNSIGNED, Second, Second],
  [UP_A_BYTE, Third, Right],
  [DOWN_A_BYTE, Third, Third],
  [inLanes(Lanewise.Multiply, 1), Second, Second, Third],
  [inLanes(Lanewise.SaturatingAdd, 1), Result, First, Second],
];

export const LOW_INTEGERS_TO_DOUBLES: Steps = [...widen(0, 2), [TO_FLOATS | DOUBLE_PRECISION, Result, Result]];
export const DOUBLES_TO_LOW_INTEGERS: Steps = [
  [TO_INTEGERS | DOUBLE_PRECISION, Result, Left],
  [inLanes(Lanewise.SaturatingNarrow, 2), Result, Result],
];

const [COUNT_IN_BYTES, ADD_ALL_BYTES, REVERSE_BITS, LEADING_ZEROS] = [0x0e205800, 0x0e31b800, 0xdac00000, 0xdac01000];

export const COUNT_BITS: Steps = [
  [FROM_WORD_64, First, Left],
  [COUNT_IN_BYTES, First, First],
  [ADD_ALL_BYTES, First, First],
  [TO_WORD_32, Result, First],
];
export const LOWEST_BIT: Steps = [
  [REVERSE_BITS, Result, Left],
  [LEADING_ZEROS, Result, Result],
];

/** Each has the code for one float, and that for a vector. */
export const ON_FLOATS = {
  SquareRoot: [0x1e21c000, 0x6ea1f800],
  Add: [0x1e202800, 0x4e20d400],
  Multiply: [0x1e200800, 0x6e20dc00],
  Subtract: [0x1e203800, 0x4ea0d400],
  Divide: [0x1e201800, 0x6e20fc00],
};
/** To the nearest, down, up, and towards zero. */
export const ROUNDINGS = [
  [0x1e244000, 0x4e218800],
  [0x1e254000, 0x4e219800],
  [0x1e24c000, 0x4ea18800],
  [0x1e25c000, 0x4ea19800],
];
const [FLOATS_EQUAL, FLOATS_AT_LEAST, FLOATS_GREATER] = [0x4e20e400, 0x6e20e400, 0x6ea0e400];

/** As on x86-64, it gives the right operand unless the left one is beyond it. */
export function extreme(precision: number, isMaximum: boolean): Steps {
  const [greater, lesser] = isMaximum ? [Left, Right] : [Right, Left];
  return [
    [FLOATS_GREATER | precision, First, greater, lesser],
    [Bitwise.Select, First, Left, Right],
    copy(Result, First),
  ];
}

/** Equal, less, less or equal, unordered, and not equal. */
export function comparisons(precision: number): Steps[] {
  const equal = FLOATS_EQUAL | precision;
  const negation: NativeStep = [Bitwise.Not, Result, Result];
  const ordered: Steps = [
    [equal, First, Left, Left],
    [equal, Second, Right, Right],
    [Bitwise.And, Result, First, Second],
  ];
  return [
    binary(equal),
    [[FLOATS_GREATER | precision, Result, Right, Left]],
    [[FLOATS_AT_LEAST | precision, Result, Right, Left]],
    [...ordered, negation],
    [...binary(equal), negation],
  ];
}
