// The global object. Each export of a file in globals/ is a global. Those that are named here are enumerable too.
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
import { clearImmediate, setImmediate } from "./host/loop/immediates.ts";
import { queueMicrotask } from "./host/loop/ticks.ts";
import { clearInterval, clearTimeout, setInterval, setTimeout } from "./host/loop/timeouts.ts";
import { performanceObject } from "./host/performance.ts";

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
    clearImmediate: $withAttrs(Attr.Default, clearImmediate),
    setImmediate: $withAttrs(Attr.Default, setImmediate),
    clearInterval: $withAttrs(Attr.Default, clearInterval),
    clearTimeout: $withAttrs(Attr.Default, clearTimeout),
    setInterval: $withAttrs(Attr.Default, setInterval),
    setTimeout: $withAttrs(Attr.Default, setTimeout),
    queueMicrotask: $withAttrs(Attr.Default, queueMicrotask),
    performance: $withAttrs(Attr.Default, performanceObject),
    global: $withAttrs(Attr.Default, () => globalObject),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "global"),
  },
});
