// Making typed arrays: the work of their constructors, and of species (ECMA-262, 23.2.4 and 23.2.5).
import { Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { iteratorFromMethod, iteratorMethodOf, remainingValues } from "../iterator/protocol.ts";
import {
  isObject,
  lengthOfArrayLike,
  MAX_SAFE_INTEGER,
  prototypeFor,
  speciesConstructor,
  throwRequiresNew,
  toIntegerOrInfinity,
  toObject,
} from "../operations.ts";
import { bufferByteLength, isAnyBuffer, isResizable, requireAttached } from "./buffer.ts";
import { typeOfKind } from "./constructors.ts";
import {
  holdsBigints,
  isTypedArray,
  requireSameContent,
  startOffsetError,
  toViewIndex,
  TRACKING,
  validLength,
} from "./view.ts";

const INVALID_LENGTH = "Invalid typed array length:";

/** Stores `count` values of an array-like object, converting each. */
export function storeValues(target: Indexable, to: int, source: Indexable, count: int): void {
  const fits = $isPlainArray(source) && source.length === count && to + count <= $viewLength(target);
  if (fits && !holdsBigints($kindOf(target)) && $copyNumbers(target, to, source)) return;
  for (let k: int = 0; k < count; k++) target[to + k] = source[k];
}

/** The values that iterating gives, or the object itself if it cannot be iterated. */
export function valuesToStore(source: unknown): Indexable {
  if ($isPlainArray(source) && $iteratesPlainly(source)) return toObject($sliceElements(source, 0, source.length));
  const method = iteratorMethodOf(source);
  return toObject(method === undefined ? source : remainingValues(iteratorFromMethod(source, method)));
}

function misaligned(what: string, kind: Kind): object {
  return rangeError(`${what} of ${typeOfKind(kind).name} should be a multiple of ${$elementSize(kind)}`);
}

/** A typed array on an existing buffer, with the checks of `new Uint8Array(buffer, byteOffset, length)`. */
export function viewOnBuffer(
  kind: Kind,
  proto: object,
  buffer: object,
  byteOffset: unknown,
  length: unknown,
): Indexable {
  const size = $elementSize(kind);
  const offset = toIntegerOrInfinity(byteOffset);
  if (offset < 0 || offset > MAX_SAFE_INTEGER) throw startOffsetError(offset);
  if (offset & (size - 1)) throw misaligned("start offset", kind);
  const count = length === undefined ? TRACKING : toViewIndex(length, INVALID_LENGTH);
  requireAttached(buffer, "Construct");
  const available = bufferByteLength(buffer) - offset;
  if (count !== TRACKING) {
    if (count * size > available) throw rangeError(`${INVALID_LENGTH} ${count}`);
    return $newView(kind, proto, buffer, offset, count);
  }
  const tracks = isResizable(buffer);
  if (!tracks && available & (size - 1)) throw misaligned("byte length", kind);
  if (available < 0) throw startOffsetError(offset);
  return $newView(kind, proto, buffer, offset, tracks ? TRACKING : available / size);
}

function copyOfObject(kind: Kind, proto: object, source: Indexable): Indexable {
  if (isTypedArray(source)) {
    const length = validLength(source, "constructor");
    const copy = $newTypedArray(kind, proto, length);
    requireSameContent(kind, $kindOf(source));
    $copyTypedElements(copy, 0, source, 0, length);
    return copy;
  }
  // Nothing can change an array of numbers while they are stored, so it needs no copy.
  const holdsNumbers = $kindOf(source) === Kind.ArrayInt || $kindOf(source) === Kind.ArrayDouble;
  const values = holdsNumbers && $iteratesPlainly(source) ? source : valuesToStore(source);
  const length = lengthOfArrayLike(values);
  const view = $newTypedArray(kind, proto, length);
  storeValues(view, 0, values, length);
  return view;
}

function prototypeOfInstance(kind: Kind, newTarget: unknown): object {
  const type = typeOfKind(kind);
  return newTarget === type.maker ? type.proto : prototypeFor(newTarget, type.proto);
}

export function constructTypedArray(
  kind: Kind,
  newTarget: unknown,
  source: unknown,
  byteOffset: unknown,
  length: unknown,
): Indexable {
  if (!isObject(source)) {
    const count = toViewIndex(source, INVALID_LENGTH);
    return $newTypedArray(kind, prototypeOfInstance(kind, newTarget), count);
  }
  const proto = prototypeOfInstance(kind, newTarget);
  if (isAnyBuffer(source)) return viewOnBuffer(kind, proto, source, byteOffset, length);
  return copyOfObject(kind, proto, source);
}

export function throwCalledWithoutNew(kind: Kind): never {
  throwRequiresNew(typeOfKind(kind).name);
}

/** TypedArrayCreateFromCtor. */
export function createFromConstructor(constructor: unknown, list: unknown[], minLength: int): Indexable {
  const result = $constructWithList(constructor, constructor, list);
  if (validLength(result, "constructor") < minLength)
    throw typeError("Derived TypedArray constructor created an array which was too small");
  return result as Indexable;
}

export function createSameType(original: object, length: int): Indexable {
  const kind = $kindOf(original);
  return $newTypedArray(kind, typeOfKind(kind).proto, length);
}

/** Undefined when the species is the built-in constructor, which need not be called. */
export function customSpecies(original: object): object | undefined {
  const { maker } = typeOfKind($kindOf(original));
  const species = speciesConstructor(original, maker);
  return species === maker ? undefined : species;
}

export function createFromSpecies(original: object, species: object, list: unknown[], minLength: int): Indexable {
  const result = createFromConstructor(species, list, minLength);
  requireSameContent($kindOf(original), $kindOf(result));
  return result;
}

/** TypedArraySpeciesCreate, given a length. */
export function createOfSpecies(original: object, length: int): Indexable {
  const species = customSpecies(original);
  return species === undefined
    ? createSameType(original, length)
    : createFromSpecies(original, species, [length], length);
}
