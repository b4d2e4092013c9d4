// Putting one question to one name server: over UDP, and again over TCP if the answer did not fit.
//
// Each exchange has a port of its own and a random number, and takes only a reply that has both and repeats the
// question, so that one is hard to forge.
import codec, { type Packet } from "dns-packet";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { isIP } from "../net/address.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import { Channel } from "../system/channel.ts";
import { DatagramChannel } from "../system/datagrams.ts";
import { bindSocket, connectSocket } from "../system/sockets.ts";
import { BADRESP, CONNREFUSED, TIMEOUT } from "./codes.ts";
import type { Server } from "./servers.ts";

const HEADER_BYTES = 12;
const TRUNCATED_BIT = 0x200;

export interface Question {
  readonly name: string;
  readonly type: string;
}

/** By the version of IP. */
export type LocalAddresses = Record<int, string | undefined>;

function answers({ type, questions }: Packet, asked: Question): boolean {
  const [question] = questions;
  return (
    type === "response" &&
    questions.length === 1 &&
    question.type === asked.type &&
    question.name.toLowerCase() === asked.name.toLowerCase()
  );
}

export class Exchange {
  readonly #question: Question;
  readonly #server: Server;
  readonly #localAddress: string | undefined;
  readonly #id: int;
  readonly #request: Uint8Array;
  readonly #timeout: Timeout;
  #onDone: ((outcome: Packet | string) => void) | undefined;
  #close: (() => void) | undefined;

  /** `onDone` gets the reply or the code of an error, and never before this returns. */
  constructor(
    question: Question,
    server: Server,
    local: LocalAddresses,
    milliseconds: int,
    onDone: (outcome: Packet | string) => void,
  ) {
    const random = Buffer.alloc(2);
    $fillRandom(random);
    this.#question = question;
    this.#server = server;
    this.#localAddress = local[isIP(server.address)];
    this.#id = random.readUInt16BE(0);
    this.#request = codec.encode({
      type: "query",
      id: this.#id,
      flags: codec.RECURSION_DESIRED,
      questions: [question],
    });
    this.#timeout = setTimeout(() => this.finish(TIMEOUT), milliseconds);
    this.#onDone = onDone;
    this.#askByDatagram();
  }

  finish(outcome: Packet | string): void {
    if (!this.#onDone) return;
    nextTick(this.#onDone, outcome);
    this.#timeout.close();
    this.#close?.();
    this.#onDone = this.#close = undefined;
  }

  /** Gives a negative number, and finishes, if it fails. */
  #connect(forDatagrams: boolean): int {
    const fd = $openSocket(isIP(this.#server.address), forDatagrams);
    let result = Math.min(fd, 0);
    if (result === 0 && this.#localAddress) result = bindSocket(fd, { address: this.#localAddress, port: 0 });
    if (result === 0) result = connectSocket(fd, this.#server);
    if (result === 0 || result === -Errno.InProgress) return fd;
    if (fd >= 0) closeDescriptor(fd);
    this.finish(CONNREFUSED);
    return -1;
  }

  #askByDatagram(): void {
    const fd = this.#connect(true);
    if (fd < 0) return;
    const fail = (errno: int): void => void (errno !== 0 && this.finish(CONNREFUSED));
    const channel = new DatagramChannel(fd, (reply) => this.#hear(reply, true), fail);
    this.#close = () => channel.close();
    channel.send(this.#request, undefined, fail);
  }

  /** Over TCP, a message has its length before it. */
  #askByStream(): void {
    this.#close!();
    this.#close = undefined;
    const fd = this.#connect(false);
    if (fd < 0) return;
    let received = Buffer.alloc(0);
    const channel = new Channel(fd, (bytes, count) => {
      if (count <= 0) return this.finish(CONNREFUSED);
      received = Buffer.concat([received, bytes.subarray(0, count)]);
      const end = received.length < 2 ? Infinity : 2 + received.readUInt16BE(0);
      if (received.length < end) return;
      this.#hear(received.subarray(2, end) as Buffer, false);
      this.finish(BADRESP);
    });
    this.#close = () => channel.close(() => {});
    const { length } = this.#request;
    channel.write(Buffer.concat([Uint8Array.of(length >> 8, length), this.#request]), (errno) =>
      errno === 0 ? channel.setReading(true) : this.finish(CONNREFUSED),
    );
  }

  #hear(reply: Buffer, isDatagram: boolean): void {
    if (reply.length < HEADER_BYTES || reply.readUInt16BE(0) !== this.#id) return;
    if (isDatagram && reply.readUInt16BE(2) & TRUNCATED_BIT) return this.#askByStream();
    let packet;
    try {
      packet = codec.decode(reply);
    } catch {
      return this.finish(BADRESP);
    }
    if (answers(packet, this.#question)) this.finish(packet);
  }
}
