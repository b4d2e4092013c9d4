// Elements of arrays, typed arrays and strings, and iteration over arrays.
import { Kind } from "../../../layout/kinds.ts";
import { type Inst, isConstant, rootOf } from "../../ir/ir.ts";
import { elementRep } from "../../ir/operands.ts";
import { type Constant, HOLE, Type, TYPE_OF_REP } from "../../ir/types.ts";
import { expects, type Prediction, repFor } from "../../predict/prediction.ts";
import { elementsOf, isPlainArray, ITERATOR } from "../../predict/containers.ts";
import { iterateByProtocol } from "./iterators.ts";
import { wasExhausted, wasOutOfBounds } from "./observed.ts";
import { mayBeNumber, toBits, toInt, toNumber } from "./operators.ts";
import { checkExactArray, protectBuiltin } from "./properties.ts";
import type { Specializer } from "./specializer.ts";
import { stateBefore } from "./states.ts";

/** Past this many new holes, an array may turn sparse. */
const MAX_GAP = 1024;

/** The kind that all the sites share. */
export function kindOf(prediction: Prediction): Kind | undefined {
  const [first, ...others] = prediction.sites;
  return others.every((site) => site.kind === first.kind) ? first?.kind : undefined;
}

/** A wary loop allows for any array of numbers to have widened. */
function arrayKindOf(s: Specializer, prediction: Prediction): Kind | undefined {
  const kind = kindOf(prediction);
  return (s.graph.isWary && kind !== Kind.ArrayAny) || mayBeSparse(prediction) ? undefined : kind;
}

/** A frozen array is. */
function mayBeSparse(prediction: Prediction): boolean {
  return prediction.sites.some((site) => site.type === Type.Array && site.isIrregular);
}

function typedKindOf(prediction: Prediction): Kind | undefined {
  const kind = expects(prediction, Type.TypedArray) ? kindOf(prediction) : undefined;
  return kind === undefined || kind === Kind.Float16Array || kind >= Kind.BigInt64Array ? undefined : kind;
}

const isFloat = (kind: Kind): boolean => kind === Kind.Float32Array || kind === Kind.Float64Array;

/** A container whose guards have passed. */
interface Indexed {
  readonly length: Inst;
  /** The index must be in bounds. An array may give the hole. */
  load(index: Inst): Inst;
  /** Guards that nothing is to be found at an index that has no element. */
  checkMissing(index: Inst): void;
}

export function checkDense(s: Specializer, value: Inst, kind: Kind | undefined): Inst {
  return s.refine(kind === undefined ? "CheckDense" : "CheckKind", value, Type.Array, { kind });
}

/** Only straight after the guard: what an older one showed may no longer hold. */
export function denseLength(s: Specializer, array: Inst): Inst {
  return s.emit("ArrayLength", [array], { isDense: true });
}

function indexArray(s: Specializer, value: Inst, kind: Kind | undefined): Indexed {
  const array = checkDense(s, value, kind);
  const load = (index: Inst): Inst => {
    if (kind === undefined) return s.emit("LoadDense", [array, index]);
    const rep = elementRep(kind);
    return Object.assign(s.emit("LoadElement", [s.emit("Elements", [array]), index], { kind }, TYPE_OF_REP[rep]), {
      rep,
    });
  };
  return {
    length: denseLength(s, array),
    load,
    checkMissing: (index) => s.emit("CheckNoElement", [array, index]),
  };
}

function indexTyped(s: Specializer, value: Inst, kind: Kind): Indexed {
  const view = s.refine("CheckFixedKind", value, Type.TypedArray, { kind });
  const load = (index: Inst): Inst => {
    const element = s.emit(
      "LoadTyped",
      [s.emit("ViewData", [view]), index],
      { kind },
      isFloat(kind) ? Type.Number : Type.Int,
    );
    return Object.assign(element, { rep: isFloat(kind) ? "double" : "int" });
  };
  return { length: s.emit("ViewLength", [view]), load, checkMissing: () => {} };
}

/** Gives code units, not strings. */
export function indexUnits(s: Specializer, value: Inst): Indexed {
  const checked = s.checkType(value, Type.String);
  const text = isConstant(checked) ? checked : s.emit("Flatten", [checked]);
  const load = (index: Inst): Inst =>
    s.emit("LoadUnit", [s.emit("StringChars", [text]), index, s.emit("StringIsWide", [text])]);
  return { length: s.emit("StringLength", [checked]), load, checkMissing: () => s.exit() };
}

function indexString(s: Specializer, value: Inst): Indexed {
  const units = indexUnits(s, value);
  return { ...units, load: (index) => s.emit("UnitString", [units.load(index)]) };
}

function indexed(s: Specializer, value: Inst): Indexed | undefined {
  const prediction = s.predictionOf(value);
  const typed = typedKindOf(prediction);
  if (typed !== undefined) return indexTyped(s, value, typed);
  if (expects(prediction, Type.String)) return indexString(s, value);
  if (mayBeSparse(prediction)) return undefined;
  return expects(prediction, Type.Array) ? indexArray(s, value, arrayKindOf(s, prediction)) : undefined;
}

/** An index that only a branch has shown to be in bounds. What uses it stays under that branch. */
export function pinIndex(s: Specializer, index: Inst): Inst {
  return Object.assign(s.emit("Narrow", [index], {}, Type.Int), { rep: "int" });
}

export function checkBounds(s: Specializer, index: Inst, length: Inst): Inst {
  return s.emit("CheckBounds", [index, length]);
}

export function lengthOf(s: Specializer, value: Inst): Inst | undefined {
  const prediction = s.predictionOf(value);
  if (expects(prediction, Type.String)) return s.emit("StringLength", [s.checkType(value, Type.String)]);
  // Any kind of array has a length, but the elements will want the same guard.
  if (expects(prediction, Type.Array)) {
    const arrayKind = arrayKindOf(s, prediction);
    if (arrayKind !== undefined) return denseLength(s, checkDense(s, value, arrayKind));
    return s.emit("ArrayLength", [s.checkType(value, Type.Array)]);
  }
  const kind = typedKindOf(prediction);
  if (kind === undefined) return undefined;
  s.refine("CheckGetter", value, Type.Object, {
    key: "length",
    value: s.flow.world.builtinProperty("TypedArrayPrototype", "length")!.value,
  });
  return indexTyped(s, value, kind).length;
}

/** `mayBeMissing`: a hole or an index out of bounds gets a branch, and not an exit. */
export function getElement(s: Specializer, value: Inst, key: Inst, mayBeMissing: boolean): Inst | undefined {
  const container = mayBeNumber(s, key) && key.rep !== "bool" ? indexed(s, value) : undefined;
  if (!container) return undefined;
  const index = toInt(s, key);
  const expected = elementsOf(s.flow, s.predictionOf(value));
  const load = (checked: Inst): Inst => s.predict(container.load(checked), expected);
  const readsHoles =
    expected.type & Type.Undefined && s.predictionOf(value).sites.some(({ origin }) => origin === "holes");
  if (!mayBeMissing && !readsHoles) {
    const element = load(checkBounds(s, index, container.length));
    return element.type & Type.Hole ? s.refine("CheckInitialization", element, ~Type.Hole) : element;
  }
  const missing = (): Inst => {
    container.checkMissing(index);
    return s.constant(undefined);
  };
  const present = (): Inst => {
    const element = load(pinIndex(s, index));
    if (!(element.type & Type.Hole)) return element;
    const isPacked = s.predictionOf(value).sites.every(({ origin }) => origin === "filled" || origin === "pushed");
    if (isPacked)
      return repFor(expected) === "bool"
        ? s.inRep(element, "bool")
        : s.refine("CheckInitialization", element, ~Type.Hole);
    return s.choose(s.emit("IsType", [element], { types: Type.Hole }), missing, () =>
      s.refine("Narrow", element, ~Type.Hole),
    );
  };
  s.state();
  return s.choose(s.emit("InBounds", [index, container.length]), present, missing);
}

export function checkPlainArray(s: Specializer, value: Inst): Inst {
  s.emit("CheckCleanChain");
  return checkExactArray(s, value);
}

/** The array must be one whose prototypes cannot see the store. */
export function append(s: Specializer, value: Inst, items: readonly Inst[]): Inst | undefined {
  const prediction = s.predictionOf(value);
  const kind = expects(prediction, Type.Array) ? arrayKindOf(s, prediction) : undefined;
  if (kind === undefined) return undefined;
  const array = checkDense(s, value, kind);
  for (const item of items.map((each) => s.inRep(each, elementRep(kind)))) s.emit("Push", [array, item], { kind });
  return denseLength(s, array);
}

function setTyped(s: Specializer, value: Inst, index: Inst, given: Inst, kind: Kind): Inst {
  const view = s.refine("CheckFixedKind", value, Type.TypedArray, { kind });
  const item = isFloat(kind) || kind === Kind.Uint8ClampedArray ? toNumber(s, given) : toBits(s, given);
  const length = s.emit("ViewLength", [view]);
  const store = (checked: Inst): Inst =>
    s.emit("StoreTyped", [s.emit("ViewData", [view]), checked, item], { kind }) && given;
  if (!s.graph.isWary) return store(checkBounds(s, index, length));
  return s.choose(
    s.emit("InBounds", [index, length]),
    () => store(pinIndex(s, index)),
    () => given,
  );
}

export function setElement(s: Specializer, value: Inst, key: Inst, given: Inst): Inst | undefined {
  const prediction = s.predictionOf(value);
  if (!mayBeNumber(s, key) || key.rep === "bool") return undefined;
  const typed = typedKindOf(prediction);
  if (typed !== undefined) return mayBeNumber(s, given) ? setTyped(s, value, toInt(s, key), given, typed) : undefined;
  const kind = expects(prediction, Type.Array) ? kindOf(prediction) : undefined;
  if (kind === undefined) return undefined;

  const array = checkDense(s, value, kind);
  const [index, item, length] = [toInt(s, key), s.inRep(given, elementRep(kind)), denseLength(s, array)];
  const store = (checked: Inst): Inst => {
    // A store into a hole would look at the prototypes.
    if (kind === Kind.ArrayAny && isPlainArray(prediction)) checkPlainArray(s, array);
    else if (kind === Kind.ArrayAny) getElement(s, array, index, false);
    s.emit("StoreElement", [s.emit("Elements", [array]), checked, item], { kind });
    return given;
  };
  const grows =
    wasOutOfBounds(s) ||
    s.inst.args[1].aux.key === "length" ||
    prediction.sites.some((site) => site.startsEmpty && site.origin !== "pushed");
  if (!grows) return store(checkBounds(s, index, length));
  s.state();
  const extend = (): Inst => {
    checkPlainArray(s, array);
    // Holes would box an array of numbers, which is the end of this fast version's use for it anyway.
    const gap = checkBounds(
      s,
      s.emit("SubtractInt", [index, length]),
      s.constant(kind === Kind.ArrayAny ? MAX_GAP : 1),
    );
    if (kind === Kind.ArrayAny) s.emit("ExtendWithHoles", [array, gap]);
    s.emit("Push", [array, item], { kind });
    return given;
  };
  return s.choose(s.emit("InBounds", [index, length]), () => store(pinIndex(s, index)), extend);
}

export function pop(s: Specializer, value: Inst): Inst | undefined {
  const kind = isPlainArray(s.predictionOf(value)) ? arrayKindOf(s, s.predictionOf(value)) : undefined;
  if (kind === undefined) return undefined;
  const array = checkDense(s, value, kind);
  const length = denseLength(s, array);
  const takeLast = (): Inst => {
    const last = getElement(s, array, s.emit("SubtractInt", [length, s.constant(1)]), false)!;
    s.emit("Shrink", [array], { kind });
    return last;
  };
  s.state();
  return s.choose(s.emit("LessInt", [s.constant(0), length]), takeLast, () => s.constant(undefined));
}

export function iteratesPlainly(s: Specializer, value: Inst): Inst | undefined {
  const { hooks } = s.flow.world.library;
  const isPatched = s.flow.builtin("ArrayPrototype").elements.value.type !== Type.None;
  if (!isPlainArray(s.predictionOf(value)) || isPatched) return undefined;
  checkExactArray(s, value);
  protectBuiltin(s, "ArrayPrototype", ITERATOR, hooks.get("arrayValues"));
  return protectIterators(s, "ArrayIteratorPrototype");
}

function protectIterators(s: Specializer, proto: string): Inst {
  for (const key of ["next", "return"]) protectBuiltin(s, proto, key, s.flow.world.builtinProperty(proto, key)?.value);
  return s.constant(true);
}

function iteratesByIndex(s: Specializer, value: Inst): Inst | undefined {
  const prediction = s.predictionOf(value);
  const original = (holder: string): Constant => s.flow.world.builtinProperty(holder, ITERATOR)!.value;
  if (expects(prediction, Type.String)) {
    s.emit("Guard", [s.emit("Not", [s.emit("StringIsWide", [s.checkType(value, Type.String)])])]);
    protectBuiltin(s, "StringPrototype", ITERATOR, original("StringPrototype"));
    return protectIterators(s, "StringIteratorPrototype");
  }
  const kind = typedKindOf(prediction);
  if (kind === undefined) return iteratesPlainly(s, value);
  s.emit("CheckMethod", [value], { key: ITERATOR, value: original("TypedArrayPrototype") });
  s.emit("CheckRegular", [s.refine("CheckFixedKind", value, Type.TypedArray, { kind })]);
  return protectIterators(s, "ArrayIteratorPrototype");
}

/** The step has found an element, so exits from here on need no word of whether it did. */
function steppedOn(s: Specializer, result: Inst): Inst {
  if (rootOf(result).op !== "ValueOrHole") return result;
  const [, source] = rootOf(result).args;
  s.path = { ...s.path, state: stateBefore(s, s.inst, new Map([[s.inst.args[0], source]])) };
  return source;
}

/** The iteration ops fold to indexing when the method is the hole. */
export function iterate(s: Specializer, [source, how, position]: readonly Inst[]): Inst | undefined {
  const { op } = s.inst;
  if (op === "IteratesPlainly") return iteratesByIndex(s, source);
  if (op === "IterationSource" || op === "IterationMethod")
    return how.aux.value !== true ? undefined : op === "IterationSource" ? source : s.constant(HOLE);
  if (!expects(s.predictionOf(how), Type.Hole, Type.None)) return iterateByProtocol(s, source, how);
  s.checkType(how, Type.Hole);
  if (op === "IterationValue") return getElement(s, steppedOn(s, source), position, false);
  if (op !== "IterationStep") return source;
  const typed = typedKindOf(s.predictionOf(source));
  if (typed !== undefined)
    s.emit("CheckRegular", [s.refine("CheckFixedKind", source, Type.TypedArray, { kind: typed })]);
  const length = typed === undefined ? lengthOf(s, source) : indexTyped(s, source, typed).length;
  // A pattern takes its steps at constant positions, and expects an element there unless it has a default.
  const { facts } = s.activation;
  const read = facts.usersOf(facts.usersOf(s.inst)[0]).find((user) => user.op === "IterationValue");
  if (length && isConstant(position) && read && !wasExhausted(s) && !s.resultMayBeMissing(read, 2))
    return checkBounds(s, position, length) && s.known(source);
  return length && s.emit("ValueOrHole", [s.emit("LessInt", [toInt(s, position), length]), source]);
}
