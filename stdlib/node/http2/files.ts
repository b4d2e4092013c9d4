// Responding with the contents of a file.
import { invalidType } from "../../host/errors.ts";
import { allocate } from "../buffer/buffer.ts";
import { close, fstat, open, read } from "../fs/callbacks.ts";
import { invalidValue } from "../internal/errors.ts";
import { constants } from "./constants.ts";
import { http2Error } from "./errors.ts";
import type { OutgoingFields } from "./headers.ts";
import { optionsOf, type ResponseOptions, type ServerHttp2Stream } from "./server-stream.ts";

export interface FileOptions extends ResponseOptions {
  offset?: int;
  length?: int;
  statCheck?: Callable;
  onError?: Callable;
}

interface Stats {
  readonly size: int;
  isFile(): boolean;
  isDirectory(): boolean;
}

const PIECE_BYTES = 64 * 1024;
const CURRENT_POSITION = -1;

function checkedOptions(given: FileOptions | undefined): FileOptions {
  const options = optionsOf(given);
  for (const [name, type] of [
    ["offset", "number"],
    ["length", "number"],
    ["statCheck", "function"],
  ] as const)
    if (options[name] !== undefined && typeof options[name] !== type)
      throw invalidValue(`options.${name}`, options[name]);
  return options;
}

/** Calls `onOver` once the descriptor is no longer in use. */
function send(
  stream: ServerHttp2Stream,
  fd: int,
  fields: OutgoingFields,
  options: FileOptions,
  onOver: () => void,
): void {
  const { offset = 0, length = -1 } = options;
  let [position, left] = [offset, length < 0 ? Infinity : length];
  const finish = (error?: Error | null): void => {
    onOver();
    if (error) return stream.close(constants.NGHTTP2_INTERNAL_ERROR);
    if (stream.destroyed || stream.closed) return;
    stream._wire!.finish(stream._flow!);
    if (!options.waitForTrailers) stream._onResponseSent();
  };
  const next = (): void => {
    if (left === 0 || stream.destroyed || stream.closed) return finish();
    const piece = allocate(Math.min(PIECE_BYTES, left));
    read(fd, piece, 0, piece.length, position, (error: Error | null, count: int) => {
      if (error || count === 0 || stream.destroyed) return finish(error);
      left -= count;
      if (position !== CURRENT_POSITION) position += count;
      stream._noteActivity();
      stream._wire!.send(stream._flow!, piece.subarray(0, count), next);
    });
  };
  try {
    stream._beginOwnBody(fields, options);
  } catch (error) {
    onOver();
    return void stream.destroy(error);
  }
  next();
}

/** The program's check may change the headers, refuse the file, or respond by itself. */
function approved(
  stream: ServerHttp2Stream,
  stats: Stats,
  fields: OutgoingFields,
  options: FileOptions,
): OutgoingFields | undefined {
  if (stream.destroyed || stream.closed) return undefined;
  const { statCheck, offset = 0, length = -1 } = options;
  if (
    statCheck?.call(stream, stats, fields.object, { offset, length }) === false ||
    stream.headersSent ||
    stream.closed
  )
    return undefined;
  return statCheck ? stream._responseFields(fields.object, options) : fields;
}

export function respondWithFD(
  stream: ServerHttp2Stream,
  source: unknown,
  headers: unknown,
  given: FileOptions | undefined,
): void {
  stream._responseFields(undefined, {});
  const options = checkedOptions(given);
  const fd = typeof source === "object" ? (source as { fd?: unknown } | null)?.fd : source;
  if (typeof fd !== "number") throw invalidType("fd", "of type number or an instance of FileHandle", source);
  const fields = stream._fileFields(headers, options);
  if (!options.statCheck) return send(stream, fd, fields, options, () => {});
  fstat(fd, (error: Error | null, stats: Stats) => {
    const final = error ? void stream.destroy(error) : approved(stream, stats, fields, options);
    if (final) send(stream, fd, final, options, () => {});
  });
}

export function respondWithFile(
  stream: ServerHttp2Stream,
  path: unknown,
  headers: unknown,
  given: FileOptions | undefined,
): void {
  stream._responseFields(undefined, {});
  const options = checkedOptions(given);
  const fields = stream._fileFields(headers, options);
  const fail = (error: Error): unknown => (options.onError ? options.onError(error) : stream.destroy(error));
  const onOpen = (fd: int, release: () => void, error: Error | null, stats: Stats): void => {
    const { offset = 0, length = -1 } = options;
    if (!error && stats.isDirectory()) error = http2Error("SEND_FILE");
    if (!error && !stats.isFile() && (options.offset !== undefined || length >= 0))
      error = http2Error("SEND_FILE_NOSEEK");
    let final;
    try {
      final = error ? void fail(error) : approved(stream, stats, fields, options);
    } finally {
      if (!final) release();
    }
    if (!final) return;
    if (!stats.isFile()) return send(stream, fd, final, { ...options, offset: CURRENT_POSITION }, release);
    const size = Math.max(Math.min(stats.size - offset, length < 0 ? Infinity : length), 0);
    final.set("content-length", size);
    send(stream, fd, final, { ...options, length: size }, release);
  };
  open(path, "r", (error: Error | null, fd: int) => {
    if (error) fail(error);
    else fstat(fd, (failure: Error | null, stats: Stats) => onOpen(fd, () => close(fd, () => {}), failure, stats));
  });
}
