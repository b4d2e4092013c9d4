// The options of a session, for a client or a server.
import { MAX_UINT32 } from "../crypto/common.ts";
import { first, Resource } from "../foreign/memory.ts";
import { requireArray, requireBoolean, requireIntegerIn, requireObject } from "../internal/errors.ts";
import { http2Error } from "./errors.ts";
import { FrameType, lib } from "./library.ts";
import { MAX_CUSTOM_SETTINGS, pairsOf, type Settings } from "./settings.ts";

const COUNTS = [
  "maxDeflateDynamicTableSize",
  "maxHeaderListPairs",
  "maxOriginSetSize",
  "maxOutstandingPings",
  "maxOutstandingSettings",
  "maxReservedRemoteStreams",
  "maxSendHeaderBlockLength",
  "maxSessionInvalidFrames",
  "maxSessionMemory",
  "maxSessionRejectedStreams",
  "maxSettings",
  "paddingStrategy",
  "peerMaxConcurrentStreams",
  "streamResetBurst",
  "streamResetRate",
  "unknownProtocolTimeout",
] as const;

export type SessionOptions = Partial<Record<(typeof COUNTS)[number], int>> & {
  settings?: Settings;
  remoteCustomSettings?: int[];
  strictFieldWhitespaceValidation?: boolean;
  strictSingleValueFields?: boolean;
  origins?: unknown[];
};

export interface Limits {
  /** The bytes that may wait to be sent before new streams are refused. */
  readonly memory: int;
  readonly headerPairs: int;
  readonly invalidFrames: int;
  readonly rejectedStreams: int;
  readonly padding: int;
}

const MEGABYTE = 1e6;
/** A request has this many pseudo-headers. */
const MIN_SERVER_PAIRS = 4;

export function checkSessionOptions(options: SessionOptions): void {
  for (const name of COUNTS) {
    const isBounded = name !== "maxSessionMemory" && name !== "maxSendHeaderBlockLength";
    if (options[name] !== undefined && options[name] !== null)
      requireIntegerIn(options[name], `options.${name}`, 0, isBounded ? MAX_UINT32 : undefined);
  }
  for (const name of ["strictFieldWhitespaceValidation", "strictSingleValueFields"] as const)
    if (options[name] !== undefined) requireBoolean(options[name], `options.${name}`);
  const { settings = {}, remoteCustomSettings = [] } = options;
  requireObject(settings, "options.settings");
  pairsOf(settings);
  requireArray(remoteCustomSettings, "options.remoteCustomSettings");
  if (remoteCustomSettings.length > MAX_CUSTOM_SETTINGS) throw http2Error("TOO_MANY_CUSTOM_SETTINGS");
}

export function limitsOf(options: SessionOptions, isServer: boolean): Limits {
  return {
    memory: Math.max(options.maxSessionMemory ?? 10, 1) * MEGABYTE,
    headerPairs: Math.max(options.maxHeaderListPairs ?? 128, isServer ? MIN_SERVER_PAIRS : 1),
    invalidFrames: options.maxSessionInvalidFrames ?? 1000,
    rejectedStreams: options.maxSessionRejectedStreams ?? 100,
    padding: options.paddingStrategy ?? 0,
  };
}

/** An `nghttp2_option`. */
export function libraryOptions(options: SessionOptions, isServer: boolean): Resource {
  lib.nghttp2_option_new(first);
  const record = new Resource(first.word, lib.nghttp2_option_del);
  const set = (setter: typeof lib.nghttp2_option_del, value: int | null | undefined): unknown =>
    value === undefined || value === null || setter(record, value);
  set(lib.nghttp2_option_set_no_auto_window_update, 1);
  set(lib.nghttp2_option_set_no_closed_streams, 1);
  for (const type of isServer ? [] : [FrameType.AltSvc, FrameType.Origin])
    set(lib.nghttp2_option_set_builtin_recv_extension_type, type);
  set(lib.nghttp2_option_set_max_deflate_dynamic_table_size, options.maxDeflateDynamicTableSize);
  set(lib.nghttp2_option_set_max_reserved_remote_streams, options.maxReservedRemoteStreams);
  set(lib.nghttp2_option_set_max_send_header_block_length, options.maxSendHeaderBlockLength);
  set(lib.nghttp2_option_set_peer_max_concurrent_streams, options.peerMaxConcurrentStreams ?? 100);
  set(lib.nghttp2_option_set_max_settings, options.maxSettings);
  if (options.strictFieldWhitespaceValidation === false)
    set(lib.nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation, 1);
  // A server refuses to run on a version of the library that cannot limit resets.
  if (isServer)
    lib.nghttp2_option_set_stream_reset_rate_limit(
      record,
      options.streamResetBurst ?? 1000,
      options.streamResetRate ?? 33,
    );
  return record;
}
