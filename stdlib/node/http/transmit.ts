// Writes part of a message with one system call, past the socket's stream whenever nothing waits in that.
import { nextTick } from "../../host/loop/ticks.ts";
import { noteActivity, type Socket } from "../net/socket.ts";
import { Channel } from "../system/channel.ts";

const STAGING_BYTES = 64 * 1024;
const MAX_UTF8_BYTES_PER_UNIT = 3;

const staging = new Uint8Array(STAGING_BYTES);

/** Text is UTF-8. */
export type Data = string | Uint8Array;
export type Written = (error?: Error | null) => void;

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

/** A failure is left for the stream to meet again and report. */
function writeDirectly(socket: Socket, count: int): int {
  const channel = socket._handle;
  if (!(channel instanceof Channel) || socket.connecting) return 0;
  const state = socket._writableState;
  if (state.length !== 0 || state.corked !== 0 || state.ending) return 0;
  const written = channel.tryWrite(staging, count);
  noteActivity(socket);
  return written < 0 ? 0 : written;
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
    if (prefix !== "") socket.write(prefix, "latin1");
    const hasRoom = socket.write(data, "utf8", suffix === "" ? callback : undefined);
    return suffix === "" ? hasRoom : socket.write(suffix, "latin1", callback);
  }
  const count = stage(prefix, data, suffix);
  const written = count === 0 ? -1 : writeDirectly(socket, count);
  if (written < count) return socket.write(staging.slice(Math.max(written, 0), count), "utf8", callback);
  if (callback) nextTick(callback);
  return true;
}
