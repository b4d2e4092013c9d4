// The globals that are not in the core library: one `export { Name } from "./file.ts"` for each.
//
// This file is a table, and never runs. A program that mentions one of these names gets that module linked in,
// and a property of the global object that evaluates the module when it is first read. src/modules/lazy-globals.ts
// says what counts as a mention.
// A name that starts with a dot is no global but a part of a core object, such as `process.stdin`. It is linked
// if the program spells that word anywhere, and the core library gets it from `lazyPart`.
// With more dots, it must spell each word.
// A name such as "process.features" is a property of a global, and is linked if the program spells both words.
//
// The files in stdlib/web and stdlib/node are ordinary modules of the program. They run when they are first
// imported, and may use globals, Node's other modules and the packages that ingot depends on. Unlike a
// program's own modules, they are hidden from stack traces, may annotate with `int`, may call `$intrinsics`,
// and may import by name from the core library (layout, stdlib/es, and what stdlib/hooks.ts reaches).
//
// `node:x`, and `x` where Node allows that, is stdlib/node/x.ts. `require` gives its default export. If that file
// is a table too, a named import links only the file that provides the name. What Node has besides is
// listed in stdlib/node/missing.json; run `npm run node-gaps` after adding an export.
export { atob, btoa } from "./base64.ts";
export { AbortController, AbortSignal } from "./abort.ts";
export { Buffer } from "../node/buffer/buffer.ts";
export { DOMException } from "./dom-exception.ts";
export { TextDecoder, TextEncoder } from "./encoding.ts";
export { CustomEvent, Event } from "./event.ts";
export { EventTarget } from "./event-target.ts";
export { Blob, File } from "./fetch/blob.ts";
export { fetch } from "./fetch/fetch.ts";
export { Headers } from "./fetch/headers.ts";
export { Request } from "./fetch/request.ts";
export { Response } from "./fetch/response.ts";
export { structuredClone } from "./structured-clone.ts";
export { URLSearchParams } from "./url/search-params.ts";
export { URL } from "./url/url.ts";
export { URLPattern, URLPattern as ".URLPattern" } from "./url/pattern.ts";
export { mimeClasses as ".MIMEParams", mimeClasses as ".MIMEType" } from "../node/util/mime.ts";
export {
  multiByteDecoder as ".big5",
  multiByteDecoder as ".Big5",
  multiByteDecoder as ".euc-jp",
  multiByteDecoder as ".EUC-JP",
  multiByteDecoder as ".euc-kr",
  multiByteDecoder as ".EUC-KR",
  multiByteDecoder as ".gb18030",
  multiByteDecoder as ".GB18030",
  multiByteDecoder as ".gb2312",
  multiByteDecoder as ".GB2312",
  multiByteDecoder as ".gbk",
  multiByteDecoder as ".GBK",
  multiByteDecoder as ".iso-2022-jp",
  multiByteDecoder as ".ISO-2022-JP",
  multiByteDecoder as ".shift-jis",
  multiByteDecoder as ".shift_jis",
  multiByteDecoder as ".Shift_JIS",
  multiByteDecoder as ".sjis",
} from "./multi-byte.ts";
export { Console as ".Console" } from "../node/console.ts";
export {
  cursorTo as ".cursorTo",
  moveCursor as ".moveCursor",
  clearLine as ".clearLine",
  clearScreenDown as ".clearScreenDown",
} from "../node/readline/cursor.ts";
export {
  mark as ".mark",
  measure as ".measure",
  clearMarks as ".clearMarks",
  clearMeasures as ".clearMeasures",
  getEntries as ".getEntries",
  getEntriesByName as ".getEntriesByName",
  getEntriesByType as ".getEntriesByType",
} from "./performance/entries.ts";
export { openStdin as "process.openStdin", stdin as ".stdin" } from "../node/tty/stdin.ts";
export { Crypto, crypto } from "./crypto.ts";
export { SubtleCrypto, subtle as ".subtle" } from "./subtle.ts";
export { CryptoKey } from "./subtle/crypto-key.ts";
export { importKeyObject as ".toCryptoKey" } from "./subtle/keys.ts";
export {
  X509Certificate as ".getPeerX509Certificate",
  X509Certificate as ".getX509Certificate",
} from "../node/crypto/x509.ts";
export { opensslVersion as ".openssl" } from "../node/openssl/version.ts";
export { sqliteVersion as ".versions.sqlite" } from "../node/sqlite/version.ts";
export { matchesIntegrity as ".integrity" } from "./fetch/integrity.ts";
export { FormData, parseForm as ".formData" } from "./fetch/form-data.ts";
export { BroadcastChannel } from "./messages/broadcast.ts";
export { MessageEvent } from "./messages/event.ts";
export { MessageChannel, MessagePort } from "./messages/port.ts";
export { Atomics } from "./shared-memory/atomics.ts";
export { SharedArrayBuffer } from "./shared-memory/buffer.ts";
export { WebAssembly } from "./wasm/namespace.ts";
export { namespace as Intl } from "./intl/namespace.ts";
export { getCanonicalLocales as "Intl.getCanonicalLocales" } from "./intl/canonical-locales.ts";
export { supportedValuesOf as "Intl.supportedValuesOf" } from "./intl/supported-values.ts";
export { dateTimeFormat as "Intl.DateTimeFormat" } from "./intl/date-time-format.ts";
export { numberFormat as "Intl.NumberFormat" } from "./intl/number-format.ts";
export { collator as "Intl.Collator", localeCompare as ".localeCompare" } from "./intl/collator.ts";
export { PluralRules as "Intl.PluralRules" } from "./intl/plural-rules.ts";
export { RelativeTimeFormat as "Intl.RelativeTimeFormat" } from "./intl/relative-time-format.ts";
export { ListFormat as "Intl.ListFormat" } from "./intl/list-format.ts";
export { Locale as "Intl.Locale" } from "./intl/locale/locale.ts";
export { DisplayNames as "Intl.DisplayNames" } from "./intl/display-names.ts";
export { DurationFormat as "Intl.DurationFormat" } from "./intl/duration-format.ts";
export {
  dateToLocaleString as ".toLocaleDateString",
  dateToLocaleString as ".toLocaleTimeString",
} from "./intl/date/to-locale-string.ts";
export { toLocaleString as ".toLocaleString" } from "./intl/to-locale-string.ts";
export { changeCaseFor as ".toLocaleLowerCase", changeCaseFor as ".toLocaleUpperCase" } from "./intl/letter-case.ts";
export { instantOfDate as ".toTemporalInstant", Temporal } from "./temporal.ts";
export { zoneData as ".timeZone" } from "./intl/zones.ts";
export { Segmenter as "Intl.Segmenter" } from "./intl/segmenter.ts";
export {
  eventLoopUtilization as "performance.eventLoopUtilization",
  timerify as "performance.timerify",
} from "./performance/timing.ts";
export {
  clearResourceTimings as "performance.clearResourceTimings",
  markResourceTiming as "performance.markResourceTiming",
  PerformanceResourceTiming,
  setResourceTimingBufferSize as "performance.setResourceTimingBufferSize",
} from "./performance/resources.ts";
export { Navigator, navigator } from "./navigator.ts";
export { PerformanceEntry, PerformanceMark, PerformanceMeasure } from "./performance/entries.ts";
export { PerformanceObserver, PerformanceObserverEntryList } from "./performance/observer.ts";
export { nodeTiming as "performance.nodeTiming", toJSON as "performance.toJSON" } from "./performance/node-timing.ts";
export {
  addEventListener as "performance.addEventListener",
  dispatchEvent as "performance.dispatchEvent",
  removeEventListener as "performance.removeEventListener",
} from "./performance/events.ts";
export { CompressionStream, DecompressionStream } from "./streams/compression.ts";
export { ReadableByteStreamController, ReadableStreamBYOBRequest } from "./streams/bytes.ts";
export { ReadableStream } from "./streams/readable.ts";
export { ReadableStreamBYOBReader, ReadableStreamDefaultReader } from "./streams/readers.ts";
export { ReadableStreamDefaultController } from "./streams/source.ts";
export { ByteLengthQueuingStrategy, CountQueuingStrategy } from "./streams/shared.ts";
export { TextDecoderStream, TextDecoderStream as ".textStream", TextEncoderStream } from "./streams/text.ts";
export { TransformStream, TransformStreamDefaultController } from "./streams/transform.ts";
export { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter } from "./streams/writable.ts";
export { CloseEvent, ErrorEvent } from "./websocket/events.ts";
export { WebSocket } from "./websocket/websocket.ts";
export { toWeb as ".toWeb" } from "../node/stream/to-web.ts";
export { blobFunctions as ".openAsBlob" } from "../node/fs/blob.ts";
export { readAsWebStream as ".readableWebStream", readLines as ".readLines" } from "../node/fs/handle-readers.ts";
export {
  fileStreams as ".createReadStream",
  fileStreams as ".createWriteStream",
  fileStreams as ".WriteStream",
} from "../node/fs/streams.ts";
export { utf8Streams as ".Utf8Stream" } from "../node/fs/utf8-stream.ts";
export { readStreams as ".ReadStream" } from "../node/system/read-streams.ts";
export {
  allowedNodeEnvironmentFlags as "process.allowedNodeEnvironmentFlags",
  config as "process.config",
  features as "process.features",
  sourceMapsEnabled as "process.sourceMapsEnabled",
} from "../node/process/facts.ts";
export {
  addUncaughtExceptionCaptureCallback as "process.addUncaughtExceptionCaptureCallback",
  availableMemory as "process.availableMemory",
  constrainedMemory as "process.constrainedMemory",
  getgroups as "process.getgroups",
  hasUncaughtExceptionCaptureCallback as "process.hasUncaughtExceptionCaptureCallback",
  loadEnvFile as "process.loadEnvFile",
  ref as "process.ref",
  resourceUsage as "process.resourceUsage",
  setSourceMapsEnabled as "process.setSourceMapsEnabled",
  setUncaughtExceptionCaptureCallback as "process.setUncaughtExceptionCaptureCallback",
  threadCpuUsage as "process.threadCpuUsage",
  unref as "process.unref",
} from "../node/process/methods.ts";
export {
  initgroups as "process.initgroups",
  setegid as "process.setegid",
  seteuid as "process.seteuid",
  setgid as "process.setgid",
  setgroups as "process.setgroups",
  setuid as "process.setuid",
} from "../node/process/credentials.ts";
export { dlopen as "process.dlopen" } from "../node/process/dlopen.ts";
export { finalization as "process.finalization" } from "../node/process/finalization.ts";
export { report as "process.report" } from "../node/process/report.ts";
export { getActiveResourcesInfo as "process.getActiveResourcesInfo" } from "../node/process/resources.ts";
export {
  getBuiltinModule as "process.getBuiltinModule",
  mainModule as "process.mainModule",
} from "../node/process/modules.ts";
export { argon2Functions as ".argon2", argon2Functions as ".argon2Sync" } from "../node/crypto/argon2.ts";
export { scryptFunctions as ".scrypt", scryptFunctions as ".scryptSync" } from "../node/crypto/scrypt.ts";
export { withAsyncResource as ".EventEmitterAsyncResource" } from "../node/events/async-resource.ts";
export { stripTypeScriptTypes as ".stripTypeScriptTypes" } from "../node/module/typescript.ts";
