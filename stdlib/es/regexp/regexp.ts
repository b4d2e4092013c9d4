// The RegExp constructor and its prototype (ECMA-262, 22.2.4 to 22.2.6, and B.2.4).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { isObject, prototypeFor, requireKind } from "../operations.ts";
import { isRegExp } from "../string/coerce.ts";
import {
  symbolMatch,
  symbolMatchAll,
  symbolReplace,
  symbolSearch,
  symbolSpecies,
  symbolSplit,
} from "../symbol/well-known.ts";
import { Flag } from "./compiler/flags.ts";
import { escape } from "./escape.ts";
import { exec, requireObjectReceiver, test } from "./exec.ts";
import { createRegExp, patternFrom, patternOf, regExpFlags, regExpSource, setPattern } from "./instance.ts";
import {
  capture1,
  capture2,
  capture3,
  capture4,
  capture5,
  capture6,
  capture7,
  capture8,
  capture9,
  ignore,
  input,
  lastMatch,
  lastParen,
  leftContext,
  rightContext,
  setInput,
} from "./legacy.ts";
import { match, matchAll, search } from "./match.ts";
import { replace } from "./replace.ts";
import { split } from "./split.ts";

const LEGACY = Attr.Accessor | Attr.Configurable;

/** `newTarget` is undefined in a call. */
function constructRegExp(newTarget: unknown, pattern: unknown, flags: unknown): object {
  const patternIsRegExp = isRegExp(pattern);
  if (newTarget === undefined && patternIsRegExp && flags === undefined && pattern.constructor === RegExpConstructor)
    return pattern;
  let source = pattern;
  if ($kindOf(pattern) === Kind.RegExp) {
    source = patternOf(pattern).source;
    if (flags === undefined) flags = patternOf(pattern).flagLetters;
  } else if (patternIsRegExp) {
    source = pattern.source;
    if (flags === undefined) flags = pattern.flags;
  }
  return createRegExp(prototypeFor(newTarget ?? RegExpConstructor, RegExpPrototype), patternFrom(source, flags));
}

function requireGetterObject(receiver: unknown, name: string): asserts receiver is Indexable {
  if (!isObject(receiver))
    throw typeError(`RegExp.prototype.${name} getter called on non-object ${describe(receiver)}`);
}

/** False for the prototype, the one other object that the getters accept. */
function isInstance(receiver: unknown, name: string): boolean {
  if ($kindOf(receiver) === Kind.RegExp) return true;
  if (receiver === RegExpPrototype) return false;
  requireGetterObject(receiver, name);
  throw typeError(`RegExp.prototype.${name} getter called on non-RegExp object`);
}

function flagOf(receiver: unknown, flag: Flag, name: string): boolean | undefined {
  return isInstance(receiver, name) ? (patternOf(receiver).flags & flag) !== 0 : undefined;
}

function readFlags(regexp: Indexable): string {
  let flags = "";
  if (regexp.hasIndices) flags += "d";
  if (regexp.global) flags += "g";
  if (regexp.ignoreCase) flags += "i";
  if (regexp.multiline) flags += "m";
  if (regexp.dotAll) flags += "s";
  if (regexp.unicode) flags += "u";
  if (regexp.unicodeSets) flags += "v";
  if (regexp.sticky) flags += "y";
  return flags;
}

function compile(this: unknown, source: unknown, flags: unknown): unknown {
  requireKind(this, Kind.RegExp, "RegExp.prototype.compile");
  const isCopy = $kindOf(source) === Kind.RegExp;
  if (isCopy && flags !== undefined) throw typeError("Cannot supply flags when constructing one RegExp from another");
  setPattern(this, isCopy ? patternOf(source) : patternFrom(source, flags));
  (this as Indexable).lastIndex = 0;
  return this;
}

export const RegExpPrototype: object = $builtinObject({
  properties: {
    constructor: () => RegExpConstructor,
    exec,
    get dotAll(): boolean | undefined {
      return flagOf(this, Flag.DotAll, "dotAll");
    },
    get flags(): string {
      requireGetterObject(this, "flags");
      return $isPlainRegExp(this) ? regExpFlags(this) : readFlags(this);
    },
    get global(): boolean | undefined {
      return flagOf(this, Flag.Global, "global");
    },
    get hasIndices(): boolean | undefined {
      return flagOf(this, Flag.HasIndices, "hasIndices");
    },
    get ignoreCase(): boolean | undefined {
      return flagOf(this, Flag.IgnoreCase, "ignoreCase");
    },
    get multiline(): boolean | undefined {
      return flagOf(this, Flag.Multiline, "multiline");
    },
    get source(): string {
      return isInstance(this, "source") ? regExpSource(this) : "(?:)";
    },
    get sticky(): boolean | undefined {
      return flagOf(this, Flag.Sticky, "sticky");
    },
    get unicode(): boolean | undefined {
      return flagOf(this, Flag.Unicode, "unicode");
    },
    get unicodeSets(): boolean | undefined {
      return flagOf(this, Flag.UnicodeSets, "unicodeSets");
    },
    compile,
    toString(this: unknown): string {
      requireObjectReceiver(this, "toString");
      return `/${this.source}/${this.flags}`;
    },
    test,
    [symbolMatch]: match,
    [symbolMatchAll]: matchAll,
    [symbolReplace]: replace,
    [symbolSearch]: search,
    [symbolSplit]: split,
  },
});

export const RegExpConstructor: object = $builtinFunction({
  name: "RegExp",
  length: 2,
  prototype: RegExpPrototype,
  call(pattern: unknown, flags: unknown): object {
    return constructRegExp(undefined, pattern, flags);
  },
  construct(this: unknown, pattern: unknown, flags: unknown): object {
    return constructRegExp(this, pattern, flags);
  },
  properties: {
    input: $withAttrs(LEGACY, input, setInput),
    $_: $withAttrs(LEGACY, input, setInput),
    lastMatch: $withAttrs(LEGACY, lastMatch, ignore),
    "$&": $withAttrs(LEGACY, lastMatch, ignore),
    lastParen: $withAttrs(LEGACY, lastParen, ignore),
    "$+": $withAttrs(LEGACY, lastParen, ignore),
    leftContext: $withAttrs(LEGACY, leftContext, ignore),
    "$`": $withAttrs(LEGACY, leftContext, ignore),
    rightContext: $withAttrs(LEGACY, rightContext, ignore),
    "$'": $withAttrs(LEGACY, rightContext, ignore),
    $1: $withAttrs(LEGACY, capture1, ignore),
    $2: $withAttrs(LEGACY, capture2, ignore),
    $3: $withAttrs(LEGACY, capture3, ignore),
    $4: $withAttrs(LEGACY, capture4, ignore),
    $5: $withAttrs(LEGACY, capture5, ignore),
    $6: $withAttrs(LEGACY, capture6, ignore),
    $7: $withAttrs(LEGACY, capture7, ignore),
    $8: $withAttrs(LEGACY, capture8, ignore),
    $9: $withAttrs(LEGACY, capture9, ignore),
    escape,
    get [symbolSpecies](): unknown {
      return this;
    },
  },
});
