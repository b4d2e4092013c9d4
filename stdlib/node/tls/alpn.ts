// Lists of application protocols (RFC 7301): each name after its length.
import { invalidType } from "../../host/errors.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { rangeError } from "../internal/errors.ts";

const MAX_NAME = 255;

export function convertALPNProtocols(protocols: unknown, holder: { ALPNProtocols?: unknown }): void {
  if (ArrayBuffer.isView(protocols)) holder.ALPNProtocols = Buffer.from(bytesOf(protocols));
  if (!protocols || ArrayBuffer.isView(protocols)) return;
  if (!Array.isArray(protocols))
    throw invalidType("options.ALPNProtocols", "an instance of Array, Buffer, TypedArray, or DataView", protocols);
  const pieces = protocols.flatMap((protocol, index) => {
    const name = bytesOf(protocol) ?? fromString(protocol);
    if (name.length <= MAX_NAME) return [Uint8Array.of(name.length), name];
    throw rangeError(
      "ERR_OUT_OF_RANGE",
      `The byte length of the protocol at index ${index} exceeds the maximum length. It must be <= 255. Received ${name.length}`,
    );
  });
  holder.ALPNProtocols = Buffer.concat(pieces);
}

/** Each name, with the position of its first byte. */
export function protocolsIn(list: Uint8Array): Map<string, int> {
  const positions = new Map<string, int>();
  for (let at = 1; at < list.length; at += list[at - 1] + 1)
    positions.set($decodeLatin1(list, at, Math.min(at + list[at - 1], list.length), 0xff), at);
  return positions;
}
