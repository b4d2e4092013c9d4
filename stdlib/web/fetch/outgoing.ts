// What `fetch` sends for one request of a chain of redirects (Fetch Standard, 4.5).
import { fromString } from "../../node/buffer/buffer.ts";
import { isNamed } from "../../node/http/syntax.ts";
import { acceptedCodings } from "../../node/zlib/content-codings.ts";
import { URL } from "../url/url.ts";
import type { Content } from "./body.ts";
import { Headers, listHeaders } from "./headers.ts";
import { type Outgoing, transportError } from "./reply.ts";
import type { Request } from "./request.ts";

const METHODS_WITH_BODY = ["POST", "PUT", "PATCH", "QUERY", "PROPFIND", "PROPPATCH"];
const CONDITIONS = ["if-modified-since", "if-none-match", "if-unmodified-since", "if-match", "if-range"];

/** Those of other protocols, whose servers might take a request for a command (Fetch Standard, 2.9). */
const BAD_PORTS = new Set(
  (
    "1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 " +
    "135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 " +
    "995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080"
  ).split(" "),
);

export interface Hop {
  url: URL;
  method: string;
  content: Content | null;
  referrerPolicy: string;
  readonly headers: Headers;
}

export function requireAllowedPort(url: URL): void {
  if (BAD_PORTS.has(url.port)) throw new Error("bad port");
}

function isTrustworthy({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || /^(?:127(?:\.\d+){3}|\[::1\]|(?:.*\.)?localhost\.?)$/.test(hostname);
}

/** How much of the referrer the target may see (Referrer Policy, 8.3). */
function refererFor(referrer: string, { url, referrerPolicy }: Hop): string | undefined {
  if (!/^https?:/.test(referrer)) return undefined;
  const source = new URL(referrer);
  const origin = `${source.origin}/`;
  const whole = source.origin + source.pathname + source.search;
  const isSameOrigin = source.origin === url.origin;
  const isDowngrade = isTrustworthy(source) && !isTrustworthy(url);
  switch (referrerPolicy) {
    case "no-referrer":
      return undefined;
    case "origin":
      return origin;
    case "unsafe-url":
      return whole;
    case "same-origin":
      return isSameOrigin ? whole : undefined;
    case "origin-when-cross-origin":
      return isSameOrigin ? whole : origin;
    case "strict-origin":
      return isDowngrade ? undefined : origin;
    case "no-referrer-when-downgrade":
      return isDowngrade ? undefined : whole;
    default:
      return isSameOrigin ? whole : isDowngrade ? undefined : origin;
  }
}

function withDefaults(request: Request, hop: Hop): Headers {
  const headers = new Headers(hop.headers);
  const supply = (name: string, value: string | undefined): unknown =>
    value && !headers.has(name) && headers.set(name, value);
  const isConditional = request.cache === "default" && CONDITIONS.some((name) => headers.has(name));
  const skipsCaches = isConditional || request.cache === "no-store" || request.cache === "reload";
  supply("accept", "*/*");
  supply("accept-language", "*");
  supply("referer", refererFor(request.referrer, hop));
  headers.set("sec-fetch-mode", request.mode);
  supply("user-agent", "node");
  supply("pragma", skipsCaches ? "no-cache" : undefined);
  supply("cache-control", skipsCaches ? "no-cache" : request.cache === "no-cache" ? "max-age=0" : undefined);
  supply("accept-encoding", headers.has("range") ? "identity" : acceptedCodings(hop.url.protocol));
  headers.delete("host");
  return headers;
}

function invalidField(name: string): Error {
  return transportError("InvalidArgumentError", "INVALID_ARG", `invalid ${name} header`);
}

function lengthMismatch(): Error {
  const problem = "Request body length does not match content-length header";
  return transportError("RequestContentLengthMismatchError", "REQ_CONTENT_LENGTH_MISMATCH", problem);
}

/** The transport frames the request. Fields that say otherwise could make a server see a second one in its body. */
function checkFraming(headers: Headers): number | undefined {
  for (const name of ["transfer-encoding", "keep-alive", "upgrade"]) if (headers.has(name)) throw invalidField(name);
  if (headers.has("expect")) throw transportError("NotSupportedError", "NOT_SUPPORTED", "expect header not supported");
  if (!/^(?:close|keep-alive)$/i.test(headers.get("connection") ?? "close")) throw invalidField("connection");
  const length = headers.get("content-length");
  if (length !== null && !/^\d+$/.test(length)) throw invalidField("content-length");
  return length === null ? undefined : Number(length);
}

async function* checked(chunks: AsyncIterable<unknown>, length: number | undefined): AsyncGenerator<Uint8Array> {
  let total = 0;
  for await (const each of chunks) {
    const chunk = typeof each === "string" ? fromString(each) : each;
    if (!(chunk instanceof Uint8Array)) throw new TypeError("Received non-Uint8Array chunk");
    if ((total += chunk.length) > (length ?? Infinity)) throw lengthMismatch();
    yield chunk;
  }
  if (total < (length ?? 0)) throw lengthMismatch();
}

export function toOutgoing(request: Request, hop: Hop): Outgoing {
  const { url, method, content } = hop;
  requireAllowedPort(url);
  const headers = withDefaults(request, hop);
  const declared = checkFraming(headers);
  if (content?.bytes && content.bytes.length !== (declared ?? content.bytes.length)) throw lengthMismatch();
  const length = content ? (content.bytes?.length ?? declared) : 0;
  headers.delete("content-length");
  if (length || (length === 0 && METHODS_WITH_BODY.includes(method))) headers.set("content-length", length);
  const fields = listHeaders(headers).map(([name, value]): [string, string] => [
    isNamed(name, "connection") ? "connection" : name,
    value,
  ]);
  return { url, method, fields, body: content ? (content.bytes ?? checked(content.stream, declared)) : undefined };
}
