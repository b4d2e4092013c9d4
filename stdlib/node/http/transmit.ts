// Writes part of a message with one system call, past the socket's stream whenever nothing waits in that.
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate } from "../buffer/buffer.ts";
import { type Socket, writeAtOnce } from "../net/socket.ts";

export const STAGING_BYTES = 64 * 1024;
const MAX_UTF8_BYTES_PER_UNIT = 3;

const staging = new Uint8Array(STAGING_BYTES);

/** Text is UTF-8. */
export type Data = string | Uint8Array;
export type Written = (error?: Error | null) => void;

export function byteLength(data: Data): int {
  return typeof data === "string" ? $utf8Length(data) : data.length;
}

function stage(prefix: string, data: Data, suffix: string): int {
  let count: int = $encodeLatin1(staging, 0, STAGING_BYTES, prefix);
  if (typeof data === "string") {
    count += $encodeUtf8(staging, count, STAGING_BYTES, data);
  } else {
    staging.set(data, count);
    count += data.length;
  }
  return suffix === "" ? count : count + $encodeLatin1(staging, count, STAGING_BYTES, suffix);
}

/** `prefix` and `suffix` are Latin-1. Gives false if the caller should wait for "drain". */
export function transmit(
  socket: Socket,
  prefix: string,
  data: Data,
  suffix: string,
  callback: Written | undefined,
): boolean {
  const mostBytes =
    prefix.length + suffix.length + data.length * (typeof data === "string" ? MAX_UTF8_BYTES_PER_UNIT : 1);
  if (mostBytes > STAGING_BYTES) {
    socket.cork();
    if (prefix !== "") socket.write(prefix, "latin1");
    const hasRoom = socket.write(data, "utf8", suffix === "" ? callback : undefined);
    if (suffix !== "") socket.write(suffix, "latin1", callback);
    socket.uncork();
    return hasRoom;
  }
  const count = stage(prefix, data, suffix);
  const written = count === 0 ? 0 : writeAtOnce(socket, staging, count);
  if (written === count && count > 0) {
    if (callback) nextTick(callback, null);
    return true;
  }
  const rest = allocate(count - written);
  rest.set(staging.subarray(written, count));
  return socket.write(rest, undefined, callback);
}
