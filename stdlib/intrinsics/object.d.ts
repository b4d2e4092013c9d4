// Objects. A key may be any primitive; it is converted as a computed key is.

/** `Kind.Free` for what is no cell. @reads @inline */
declare function $kindOf(value: unknown): int;
declare function $createObject(proto: object | null): object;
/** An object of a branded kind, with internal slots that start as undefined. */
declare function $createWithSlots(kind: int, proto: object | null, slotCount: int): object;
/** @reads @inline */
declare function $slot<T>(object: unknown, index: int): T;
/** @mutates @inline */
declare function $setSlot(object: unknown, index: int, value: unknown): void;

/** A fixed number of values, with no checks and no prototype. It must never reach a program. */
interface Values {
  readonly isValues: true;
}
/** @allocates */
declare function $newValues(count: int, filler: unknown): Values;
/** @reads @inline */
declare function $item<T>(values: Values, index: int): T;
/** @mutates @inline */
declare function $setItem(values: Values, index: int, value: unknown): void;

/** [[GetOwnProperty]]: the descriptor's Attr bits, or -1. The `$found` functions then give its fields. */
declare function $getOwn(object: object, key: unknown): int;
/** @reads */
declare function $foundValue(): unknown;
/** @reads */
declare function $foundGetter(): unknown;
/** @reads */
declare function $foundSetter(): unknown;
/** @mutates */
declare function $setFound(value: unknown, getter: unknown, setter: unknown): void;
/** [[DefineOwnProperty]]. A field that `flags` does not have must be undefined. */
declare function $defineOwn(
  object: object,
  key: unknown,
  value: unknown,
  getter: unknown,
  setter: unknown,
  flags: int,
): boolean;
/** Defines a data property, or throws. */
declare function $defineData(object: object, key: unknown, value: unknown, attrs: int): void;
/** CreateDataPropertyOrThrow. */
declare function $defineElement(object: object, key: unknown, value: unknown): void;
declare function $hasProperty(object: object, key: unknown): boolean;
declare function $deleteOwn(object: object, key: unknown): boolean;
declare function $getWithReceiver(object: object, key: unknown, receiver: unknown): unknown;
declare function $setWithReceiver(object: object, key: unknown, value: unknown, receiver: unknown): boolean;
declare function $ownKeys(object: object): (string | symbol)[];
declare function $getPrototype(object: object): object | null;
declare function $setPrototype(object: object, proto: object | null): boolean;
declare function $isExtensible(object: object): boolean;
declare function $preventExtensions(object: object): boolean;
declare function $hasOwn(object: object, key: unknown): boolean;
/** The own enumerable string keys, in a new array. */
declare function $enumerableOwnKeys(object: object): string[];
/** A proxy whose slot 1 is `methods`. It can be called or constructed if `target` can. */
declare function $createProxy(target: object, methods: object): object;
/** IsCompatiblePropertyDescriptor, against the descriptor that was last found. @allocates */
declare function $isCompatibleWithFound(
  value: unknown,
  getter: unknown,
  setter: unknown,
  flags: int,
  foundFlags: int,
): boolean;
/** The values of the own enumerable string keys or, `withKeys`, arrays of a key and a value. */
declare function $enumerableValues(object: object, withKeys: boolean): unknown[];
/** The keys that `for…in` may visit. The array may be shared, so it must not be changed or reach a program. */
declare function $forInKeys(subject: unknown): readonly string[];
/** Whether one of those is visited when its turn comes: it has not been deleted, and no proxy hides it. */
declare function $visitsKey(subject: unknown, key: string, keys: readonly string[]): boolean;
/** `{ ...source }` */
declare function $cloneObject(source: unknown): object;
/** CopyDataProperties. */
declare function $copyProperties(target: object, source: unknown): void;
/** The same into a new object, without the keys in a dense array of primitives. */
declare function $objectRest(source: unknown, excluded: readonly unknown[]): object;
/** `Object.assign` from one source. */
declare function $assignProperties(target: object, source: unknown): void;
/** Prevents extensions and takes Attr bits from every property. False, with nothing done, for most exotic objects. */
declare function $restrictPlainly(object: object, removed: int): boolean;
/** For an object that is not extensible. True only if no property has any of the Attr bits. @reads */
declare function $lacksPlainly(object: object, attrs: int): boolean;
