// A session's settings (RFC 9113, 6.5), as an object and as the pairs of a frame.
import { invalidType } from "../../host/errors.ts";
import { isTypedArray } from "../../es/typed-array/view.ts";
import { type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { rangeError, requireObject, typeError } from "../internal/errors.ts";
import { constants } from "./constants.ts";
import { http2Error } from "./errors.ts";

export type Settings = Record<string, unknown>;
export type Pair = [id: int, value: int];

const MAX_VALUE = 2 ** 32 - 1;
const MAX_ID = 0xffff;
export const MAX_CUSTOM_SETTINGS = 10;
const PAIR_BYTES = 6;

/** Those with no range are booleans. Of two names for one setting, the later wins. */
const KNOWN: Record<string, [id: int, usual: int, min?: int, max?: int]> = {
  headerTableSize: [1, 4096, 0, MAX_VALUE],
  enablePush: [2, 1],
  initialWindowSize: [4, 65535, 0, constants.MAX_INITIAL_WINDOW_SIZE],
  maxFrameSize: [5, 16384, constants.MIN_MAX_FRAME_SIZE, constants.MAX_MAX_FRAME_SIZE],
  maxConcurrentStreams: [3, MAX_VALUE, 0, MAX_VALUE],
  maxHeaderListSize: [6, 65535, 0, MAX_VALUE],
  maxHeaderSize: [6, 65535, 0, MAX_VALUE],
  enableConnectProtocol: [8, 0],
};

export const KNOWN_IDS = Object.values(KNOWN).map(([id]) => id);

function invalidSetting(make: typeof rangeError, name: string, value: unknown): Error {
  return Object.assign(make("ERR_HTTP2_INVALID_SETTING_VALUE", `Invalid value for setting "${name}": ${value}`), {
    actual: value,
  });
}

function numberIn(value: unknown, name: string, min: int, max: int): int {
  if (typeof value === "number" && value >= min && value <= max) return Math.trunc(value);
  throw Object.assign(invalidSetting(rangeError, name, value), { min, max });
}

/** Checks them. */
export function pairsOf(settings: Settings): Pair[] {
  const pairs = new Map<int, int>();
  for (const [name, [id, , min, max]] of Object.entries(KNOWN)) {
    const value = settings[name];
    if (value === undefined) continue;
    if (min === undefined && typeof value !== "boolean") throw invalidSetting(typeError, name, value);
    pairs.set(id, min === undefined ? Number(value) : numberIn(value, name, min, max!));
  }
  const { customSettings = {} } = settings;
  requireObject(customSettings, "customSettings");
  const custom = Object.entries(customSettings);
  if (custom.length > MAX_CUSTOM_SETTINGS) throw http2Error("TOO_MANY_CUSTOM_SETTINGS");
  for (const [id, value] of custom)
    pairs.set(
      numberIn(Number(id), "customSettings:id", 0, MAX_ID),
      numberIn(Number(value), "customSettings:value", 0, MAX_VALUE),
    );
  return [...pairs].sort(([left], [right]) => left - right);
}

/** `valueOf` gives undefined for a setting that is to be left out. */
export function settingsFrom(valueOf: (id: int) => int | undefined, custom: Iterable<Pair>): Settings {
  const settings: Settings = {};
  for (const [name, [id, , min]] of Object.entries(KNOWN)) {
    const value = valueOf(id);
    if (value !== undefined) settings[name] = min === undefined ? value !== 0 : value;
  }
  const others = [...custom].filter(([id]) => !KNOWN_IDS.includes(id));
  return others.length === 0 ? settings : { ...settings, customSettings: Object.fromEntries(others) };
}

export function getDefaultSettings(): Settings {
  return Object.assign(
    Object.create(null),
    settingsFrom((id) => Object.values(KNOWN).find(([own]) => own === id)![1], []),
  );
}

export function getPackedSettings(settings: unknown = {}): Buffer {
  requireObject(settings, "settings");
  const pairs = pairsOf(settings as Settings);
  const view = new DataView(new ArrayBuffer(pairs.length * PAIR_BYTES));
  pairs.forEach(([id, value], index) => {
    view.setUint16(index * PAIR_BYTES, id);
    view.setUint32(index * PAIR_BYTES + 2, value);
  });
  return viewAsBuffer(view);
}

export function getUnpackedSettings(packed: unknown, options?: { validate?: boolean }): Settings {
  if (!isTypedArray(packed)) throw invalidType("buf", "an instance of Buffer or TypedArray", packed);
  const view = new DataView(Uint8Array.from(packed as Uint8Array).buffer);
  if (view.byteLength % PAIR_BYTES !== 0)
    throw rangeError("ERR_HTTP2_INVALID_PACKED_SETTINGS_LENGTH", "Packed settings length must be a multiple of six");
  const pairs = new Map<int, int>();
  for (let at = 0; at < view.byteLength; at += PAIR_BYTES) pairs.set(view.getUint16(at), view.getUint32(at + 2));
  const settings = settingsFrom((id) => pairs.get(id), pairs);
  if (options?.validate) pairsOf(settings);
  return settings;
}
