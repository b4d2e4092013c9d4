// Symbol (ECMA-262, 20.4).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import {
  symbolAsyncDispose,
  symbolAsyncIterator,
  symbolDispose,
  symbolHasInstance,
  symbolIsConcatSpreadable,
  symbolIterator,
  symbolMatch,
  symbolMatchAll,
  symbolReplace,
  symbolSearch,
  symbolSpecies,
  symbolSplit,
  symbolToPrimitive,
  symbolToStringTag,
  symbolUnscopables,
} from "./well-known.ts";

/** The symbols of `Symbol.for`, by description. */
const registry = $createObject(null) as Record<string, symbol | undefined>;

export function isRegisteredSymbol(symbol: symbol): boolean {
  const description = $symbolDescription(symbol);
  return description !== undefined && registry[description] === symbol;
}

export function symbolFor(description: string): symbol {
  return (registry[description] ??= $newSymbol(description, false));
}

export function symbolDescriptiveString(symbol: symbol): string {
  return `Symbol(${$symbolDescription(symbol) ?? ""})`;
}

function thisSymbol(value: unknown, method: string): symbol {
  if (typeof value === "symbol") return value;
  if ($kindOf(value) === Kind.SymbolObject) return $slot(value, 0);
  throw typeError(`Symbol.prototype${method} requires that 'this' be a Symbol`);
}

/** @name [Symbol.toPrimitive] */
function symbolToPrimitiveMethod(this: unknown, _hint: unknown): symbol {
  return thisSymbol(this, " [ @@toPrimitive ]");
}

export const SymbolPrototype: object = $builtinObject({
  properties: {
    constructor: () => SymbolConstructor,
    toString(this: unknown): string {
      return symbolDescriptiveString(thisSymbol(this, ".toString"));
    },
    valueOf(this: unknown): symbol {
      return thisSymbol(this, ".valueOf");
    },
    get description(): string | undefined {
      return $symbolDescription(thisSymbol(this, ".description"));
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Symbol"),
    [symbolToPrimitive]: $withAttrs(Attr.Configurable, symbolToPrimitiveMethod),
  },
});

export const SymbolConstructor: object = $builtinFunction({
  name: "Symbol",
  length: 0,
  prototype: SymbolPrototype,
  call(description: unknown): symbol {
    return $newSymbol(description === undefined ? undefined : `${description}`, false);
  },
  construct(): never {
    throw typeError("Symbol is not a constructor");
  },
  properties: {
    for(key: unknown): symbol {
      return symbolFor(`${key}`);
    },
    keyFor(symbol: unknown): string | undefined {
      if (typeof symbol !== "symbol") throw typeError(`${describe(symbol)} is not a symbol`);
      return isRegisteredSymbol(symbol) ? $symbolDescription(symbol) : undefined;
    },
    asyncIterator: $withAttrs(Attr.None, symbolAsyncIterator),
    hasInstance: $withAttrs(Attr.None, symbolHasInstance),
    isConcatSpreadable: $withAttrs(Attr.None, symbolIsConcatSpreadable),
    iterator: $withAttrs(Attr.None, symbolIterator),
    match: $withAttrs(Attr.None, symbolMatch),
    matchAll: $withAttrs(Attr.None, symbolMatchAll),
    replace: $withAttrs(Attr.None, symbolReplace),
    search: $withAttrs(Attr.None, symbolSearch),
    species: $withAttrs(Attr.None, symbolSpecies),
    split: $withAttrs(Attr.None, symbolSplit),
    toPrimitive: $withAttrs(Attr.None, symbolToPrimitive),
    toStringTag: $withAttrs(Attr.None, symbolToStringTag),
    unscopables: $withAttrs(Attr.None, symbolUnscopables),
    dispose: $withAttrs(Attr.None, symbolDispose),
    asyncDispose: $withAttrs(Attr.None, symbolAsyncDispose),
  },
});
