// Between SQLite's values and JavaScript's.
import { bytesOf } from "../buffer/bytes.ts";
import type { Argument, Foreign } from "../foreign/library.ts";
import { rangeError, typeError } from "../internal/errors.ts";
import { exact, lib } from "./library.ts";

enum Type {
  Integer = 1,
  Float,
  Text,
  Blob,
}

/** SQLite copies the bytes. */
const TRANSIENT = -1;
const UTF8 = 1;

interface Source {
  readonly type: Foreign;
  readonly integer: Foreign;
  readonly bigint: Foreign<bigint>;
  readonly float: Foreign;
  readonly text: Foreign;
  readonly blob: Foreign;
  readonly size: Foreign;
}

export const COLUMN: Source = {
  type: lib.sqlite3_column_type,
  integer: lib.sqlite3_column_int64,
  bigint: exact.sqlite3_column_int64,
  float: lib.sqlite3_column_double,
  text: lib.sqlite3_column_text,
  blob: lib.sqlite3_column_blob,
  size: lib.sqlite3_column_bytes,
};

export const FUNCTION_ARGUMENT: Source = {
  type: lib.sqlite3_value_type,
  integer: lib.sqlite3_value_int64,
  bigint: exact.sqlite3_value_int64,
  float: lib.sqlite3_value_double,
  text: lib.sqlite3_value_text,
  blob: lib.sqlite3_value_blob,
  size: lib.sqlite3_value_bytes,
};

export function copyBytes(address: int, size: int): Uint8Array {
  const bytes = new Uint8Array(size);
  $copyFromForeign(bytes, address);
  return bytes;
}

export function readValue(source: Source, holder: int, index: int, readsBigInts: boolean): unknown {
  switch (source.type(holder, index)) {
    case Type.Integer: {
      if (readsBigInts) return source.bigint(holder, index);
      const value = source.integer(holder, index);
      if (Number.isSafeInteger(value)) return value;
      throw rangeError(
        "ERR_OUT_OF_RANGE",
        `Value is too large to be represented as a JavaScript number: ${source.bigint(holder, index)}`,
      );
    }
    case Type.Float:
      return source.float(holder, index);
    case Type.Text:
      return $foreignText(source.text(holder, index), source.size(holder, index));
    case Type.Blob:
      return copyBytes(source.blob(holder, index), source.size(holder, index));
    default:
      return null;
  }
}

type Sink = Record<"null" | "float" | "integer" | "text" | "blob", Foreign<unknown>>;

export const PARAMETER: Sink = {
  null: lib.sqlite3_bind_null,
  float: lib.sqlite3_bind_double,
  integer: lib.sqlite3_bind_int64,
  text: lib.sqlite3_bind_text64,
  blob: lib.sqlite3_bind_blob64,
};

export const FUNCTION_RESULT: Sink = {
  null: lib.sqlite3_result_null,
  float: lib.sqlite3_result_double,
  integer: lib.sqlite3_result_int64,
  text: lib.sqlite3_result_text64,
  blob: lib.sqlite3_result_blob64,
};

export const UNSUPPORTED = -1;

/** `place` is the arguments that say where. Gives what SQLite does, or UNSUPPORTED. */
export function writeValue(sink: Sink, value: unknown, ...place: Argument[]): unknown {
  if (typeof value === "number") return sink.float(...place, value);
  if (typeof value === "string") return sink.text(...place, value, $utf8Length(value), TRANSIENT, UTF8);
  if (value === null || value === undefined) return sink.null(...place);
  if (typeof value === "bigint" && BigInt.asIntN(64, value) !== value)
    throw typeError("ERR_INVALID_ARG_VALUE", "BigInt value is too large to bind.");
  if (typeof value === "bigint" || typeof value === "boolean") return sink.integer(...place, value);
  const bytes = bytesOf(value);
  return bytes ? sink.blob(...place, bytes, bytes.length, TRANSIENT) : UNSUPPORTED;
}
