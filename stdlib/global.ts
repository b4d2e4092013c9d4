// The global object. Each export of a file in globals/ is a global.
import { Attr } from "../layout/kinds.ts";
import { symbolToStringTag } from "./es/symbol/well-known.ts";
import * as arrayGlobals from "./globals/array.ts";
import * as asyncGlobals from "./globals/async.ts";
import * as collectionGlobals from "./globals/collection.ts";
import * as hostGlobals from "./globals/host.ts";
import * as languageGlobals from "./globals/language.ts";
import * as numberGlobals from "./globals/number.ts";
import * as objectGlobals from "./globals/object.ts";
import * as textGlobals from "./globals/text.ts";

export const globalObject: object = $builtinObject({
  properties: {
    globalThis: () => globalObject,
    undefined: $withAttrs(Attr.None, undefined),
    NaN: $withAttrs(Attr.None, NaN),
    Infinity: $withAttrs(Attr.None, Infinity),
    ...objectGlobals,
    ...arrayGlobals,
    ...textGlobals,
    ...numberGlobals,
    ...collectionGlobals,
    ...asyncGlobals,
    ...languageGlobals,
    ...hostGlobals,
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "global"),
  },
});
