// Asking name servers, in turn and with growing patience. Both forms of Resolver are built on this.
import type { Packet } from "dns-packet";
import punycode from "punycode/punycode.es6.js";
import { errnoError, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { integerIn, plainError, typeError } from "../internal/errors.ts";
import { isIP } from "../net/address.ts";
import { Errno } from "../system/calls.ts";
import * as codes from "./codes.ts";
import { Exchange, type LocalAddresses, type Question } from "./exchange.ts";
import { readRecords } from "./records.ts";
import { bytesOfAddress, describeServer, hostsFileNames, type Server, systemServers, toServers } from "./servers.ts";

const DEFAULT_MILLISECONDS = 2000;
const DEFAULT_TRIES = 4;
const [MAX_LABEL_BYTES, MAX_NAME_BYTES] = [63, 253];
const MAX_INT = 2 ** 31 - 1;
/** By the code in a reply's header. */
const REPLY_CODES = [undefined, codes.FORMERR, codes.SERVFAIL, codes.NOTFOUND, codes.NOTIMP, codes.REFUSED];

export interface ResolverOptions {
  timeout?: unknown;
  tries?: unknown;
  maxTimeout?: unknown;
}

export type Answered = (error: Error | null, result?: unknown) => void;

function queryError(code: string, syscall: string, hostname: string): Error {
  const error = new Error(`${syscall} ${code}${hostname && ` ${hostname}`}`);
  return Object.assign(error, { errno: undefined, code, syscall }, hostname && { hostname });
}

/** Undefined if no server could be asked for it. */
function toWireName(name: string): string | undefined {
  const international = /[^\0-\x7f]/.test(name) && (punycode.toASCII as Callable)(name.normalize("NFKC").toLowerCase());
  const ascii = ((international as string) || name).replace(/\.$/, "");
  if (ascii === "") return ".";
  const isValid = ascii.split(".").every((label) => /^[\w*/-]+$/.test(label) && label.length <= MAX_LABEL_BYTES);
  return isValid && ascii.length <= MAX_NAME_BYTES ? ascii : undefined;
}

function reverseName(address: string): string {
  const bytes = bytesOfAddress(address);
  if (bytes.length === 4) return `${bytes.toReversed().join(".")}.in-addr.arpa`;
  return `${[...$decodeHex(bytes, 0, bytes.length)].reverse().join(".")}.ip6.arpa`;
}

/** Gives the records, or the code of an error. */
function readReply({ flags, answers = [] }: Packet, type: string): unknown[] | string {
  if ((flags & 15) !== 0) return REPLY_CODES[flags & 15] ?? codes.BADRESP;
  try {
    const records = readRecords(answers, type);
    return records.length > 0 ? records : codes.NODATA;
  } catch {
    return codes.BADRESP;
  }
}

export class Queries {
  readonly #milliseconds: int;
  readonly #maxMilliseconds: int;
  readonly #tries: int;
  /** How to cancel each that is under way. */
  readonly #running = new Set<() => void>();
  #servers: Server[] | undefined;
  #local: LocalAddresses = {};

  constructor(options: ResolverOptions | undefined) {
    const { timeout = -1, tries = DEFAULT_TRIES, maxTimeout = 0 } = { ...options };
    this.#milliseconds =
      integerIn(timeout, "options.timeout", -1, MAX_INT) < 0 ? DEFAULT_MILLISECONDS : (timeout as int);
    this.#tries = integerIn(tries, "options.tries", 1, MAX_INT);
    this.#maxMilliseconds = Math.min(integerIn(maxTimeout, "options.maxTimeout", 0, 2 ** 32 - 1) || MAX_INT, MAX_INT);
  }

  getServers(): string[] {
    return (this.#servers ??= systemServers()).map(describeServer);
  }

  setServers(texts: unknown): void {
    const servers = toServers(texts);
    if (this.#running.size > 0)
      throw plainError(
        "ERR_DNS_SET_SERVERS_FAILED",
        `c-ares failed to set servers: "There are pending queries." [${texts}]`,
      );
    this.#servers = servers;
  }

  setLocalAddress(first: unknown, second: unknown): void {
    requireString(first, "ipv4");
    if (second !== undefined) requireString(second, "ipv6");
    const [version, other] = [isIP(first), second === undefined ? undefined : isIP(second)];
    if (!version || other === 0)
      throw typeError("ERR_INVALID_ARG_VALUE", `Invalid ${version ? "second" : "first"} argument.`);
    if (version === other)
      throw typeError("ERR_INVALID_ARG_VALUE", `Cannot specify two local IPv${version} addresses.`);
    this.#local = { [version]: first, [other ?? 0]: second };
  }

  cancel(): void {
    for (const cancel of this.#running) cancel();
  }

  /** Only silence and a refused connection lead to the next server. */
  #ask(question: Question, onDone: (outcome: unknown[] | string) => void): void {
    const servers = (this.#servers ??= systemServers());
    if (servers.length === 0) return nextTick(onDone, "ENOSERVER");
    let exchange: Exchange;
    const cancel = (): void => {
      this.#running.delete(cancel);
      exchange.finish(codes.CANCELLED);
    };
    const attempt = (count: int): void => {
      const patience = Math.min(this.#milliseconds * 2 ** Math.floor(count / servers.length), this.#maxMilliseconds);
      exchange = new Exchange(question, servers[count % servers.length], this.#local, patience || 1, (outcome) => {
        if (!this.#running.has(cancel)) return onDone(codes.CANCELLED);
        const isUnanswered = outcome === codes.TIMEOUT || outcome === codes.CONNREFUSED;
        if (isUnanswered && count + 1 < this.#tries * servers.length) return attempt(count + 1);
        this.#running.delete(cancel);
        onDone(typeof outcome === "string" ? outcome : readReply(outcome, question.type));
      });
    };
    this.#running.add(cancel);
    attempt(0);
  }

  resolve(hostname: string, type: string, withTtl: boolean, callback: Answered): void {
    const onDone = (outcome: unknown[] | string): void => {
      if (typeof outcome === "string")
        return callback(queryError(outcome, `query${type[0]}${type.slice(1).toLowerCase()}`, hostname));
      if (type === "SOA") return callback(null, outcome[0]);
      if (type === "CNAME") return callback(null, outcome.slice(-1));
      const isBare = (type === "A" || type === "AAAA") && !withTtl;
      callback(null, isBare ? outcome.map((record) => (record as { address: string }).address) : outcome);
    };
    const name = toWireName(hostname);
    if (name === undefined) nextTick(onDone, codes.BADNAME);
    else this.#ask({ name, type }, onDone);
  }

  reverse(address: string, callback: Answered): void {
    if (!isIP(address)) {
      const { message, ...details } = errnoError(Errno.Invalid, "getHostByAddr");
      throw Object.assign(new Error(`${message} ${address}`), details, { hostname: address });
    }
    const known = hostsFileNames(address);
    if (known) return nextTick(callback, null, known);
    this.#ask({ name: reverseName(address), type: "PTR" }, (outcome) => {
      if (typeof outcome !== "string") return callback(null, outcome);
      callback(queryError(outcome === codes.CANCELLED ? outcome : codes.NOTFOUND, "getHostByAddr", address));
    });
  }
}
