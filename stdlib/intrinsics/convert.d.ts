// Conversions and comparisons that no operator spells.

/** ToPropertyKey, except that an array index comes back as a number. */
declare function $toKey(value: unknown): PropertyKey;
/** @allocates */
declare function $sameValue(left: unknown, right: unknown): boolean;
/** Whether `proto` is on the value's prototype chain. */
declare function $inheritsFrom(value: unknown, proto: object): boolean;
