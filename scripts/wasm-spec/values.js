// JavaScript cannot pass a vector, or the payload of a NaN. So each function is called through a small module, which takes
// the numbers from its memory and leaves the results there. Only references are passed as they are.
import { isReference, ValueType } from "../../dist/wasm-describe.js";

const SLOT_BYTES = 16;
/** The instructions that load and store each type. */
const ACCESSES = {
  [ValueType.I32]: [[0x28], [0x36]],
  [ValueType.I64]: [[0x29], [0x37]],
  [ValueType.F32]: [[0x2a], [0x38]],
  [ValueType.F64]: [[0x2b], [0x39]],
  [ValueType.V128]: [
    [0xfd, 0],
    [0xfd, 11],
  ],
};
const [LOCAL_GET, LOCAL_SET, I32_CONST, CALL, END] = [0x20, 0x21, 0x41, 0x10, 0x0b];

const number = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >> 7)]);
const list = (items) => [...number(items.length), ...items.flat()];
const section = (id, ...items) => [id, ...list(list(items))];
const name = (letter) => [1, letter.charCodeAt(0)];
const functionType = (params, results) => [0x60, ...list(params), ...list(results)];

function encodeAdapter({ params, results }) {
  const passed = params.filter(isReference);
  const access = (type, stores, index) => [...ACCESSES[type][stores], 0, ...number(SLOT_BYTES * index)];
  const result = (index) => number(passed.length + index);
  const code = [
    params.map((type, index) =>
      isReference(type)
        ? [LOCAL_GET, params.slice(0, index).filter(isReference).length]
        : [I32_CONST, 0, access(type, 0, index)],
    ),
    [CALL, 0],
    results.map((_, index) => [LOCAL_SET, result(index)]).toReversed(),
    results.map((type, index) =>
      isReference(type) ? [LOCAL_GET, result(index)] : [I32_CONST, 0, LOCAL_GET, result(index), access(type, 1, index)],
    ),
    END,
  ];
  return Uint8Array.from(
    [
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      section(1, functionType(params, results), functionType(passed, results.filter(isReference))),
      section(2, [...name("m"), ...name("f"), 0, 0], [...name("m"), ...name("m"), 2, 0, 1]),
      section(3, [1]),
      section(7, [...name("f"), 0, 1]),
      section(10, list([...list(results.map((type) => [1, type])), ...code.flat(Infinity)])),
    ].flat(),
  );
}

const memory = new WebAssembly.Memory({ initial: 1 });
const slots = new Uint8Array(memory.buffer);
const [adapters, hostValues] = [new WeakMap(), new Map()];

function referenceOf({ value }) {
  if (value !== "null" && !hostValues.has(value)) hostValues.set(value, { value });
  return hostValues.get(value) ?? null;
}

function lanesOf({ type, lane_type = type, value }) {
  return { bytes: Number(lane_type.slice(1)) / 8, lanes: [value].flat() };
}

/** Gives each result as `{ bytes }` or `{ reference }`. */
export function invokeExactly(target, type, args) {
  if (!adapters.has(target))
    adapters.set(
      target,
      new WebAssembly.Instance(new WebAssembly.Module(encodeAdapter(type)), { m: { f: target, m: memory } }).exports.f,
    );
  const references = args.flatMap((arg, index) => {
    if (isReference(type.params[index])) return [referenceOf(arg)];
    const { bytes, lanes } = lanesOf(arg);
    for (let at = 0; at < bytes * lanes.length; at++)
      slots[SLOT_BYTES * index + at] = Number(
        (BigInt(lanes[Math.floor(at / bytes)]) >> BigInt(8 * (at % bytes))) & 0xffn,
      );
    return [];
  });
  const returned = adapters.get(target)(...references);
  const given = type.results.filter(isReference).length > 1 ? returned : [returned];
  return type.results.map((each, index) =>
    isReference(each)
      ? { reference: given.shift() }
      : { bytes: slots.slice(SLOT_BYTES * index, SLOT_BYTES * (index + 1)) },
  );
}

function laneMatches(found, wanted) {
  const size = 8 * found.length;
  const bits = found.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const quietNan = size === 32 ? 0x7fc0_0000n : 0x7ff8n << 48n;
  if (wanted === "nan:canonical") return BigInt.asUintN(size - 1, bits) === quietNan;
  return wanted === "nan:arithmetic" ? (bits & quietNan) === quietNan : bits === BigInt.asUintN(size, BigInt(wanted));
}

const ARRAY_TYPES = { i32: Int32Array, i64: BigInt64Array, f32: Float32Array, f64: Float64Array };

/** A result may also be `{ plain }`, as JavaScript reads a global. */
export function matches(result, expected) {
  if (expected.type === "either") return expected.values.some((each) => matches(result, each));
  if (expected.type.includes("ref")) {
    const reference = "plain" in result ? result.plain : result.reference;
    if (expected.value === undefined) return (reference === null) === expected.type.includes("null");
    return expected.type === "funcref"
      ? (reference === null) === (expected.value === "null")
      : reference === referenceOf(expected);
  }
  const found = result.bytes ?? new Uint8Array(ARRAY_TYPES[expected.type].of(result.plain).buffer);
  const { bytes, lanes } = lanesOf(expected);
  return lanes.every((lane, index) => laneMatches(found.subarray(bytes * index, bytes * (index + 1)), lane));
}
