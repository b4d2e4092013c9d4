// `fetch` (Fetch Standard, 4): it follows redirects, and makes a Response of the last reply.
import { fromString } from "../../node/buffer/buffer.ts";
import { addAbortListener } from "../../node/events/wait.ts";
import { requirePart } from "../../node/internal/parts.ts";
import type { AbortSignal } from "../abort.ts";
import { byteStream, type ReadableStream, sourceOf } from "../streams/readable.ts";
import type { Source } from "../streams/source.ts";
import { URL } from "../url/url.ts";
import { cancelWhenDropped, contentOf } from "./body.ts";
import { decoded } from "./decoding.ts";
import { globalDispatcher, sendByDispatcher } from "./dispatcher.ts";
import { Headers } from "./headers.ts";
import type { matchesIntegrity } from "./integrity.ts";
import { fetchLocal } from "./local.ts";
import { type Hop, toOutgoing } from "./outgoing.ts";
import { Reply } from "./reply.ts";
import { CHOICES, Request, type RequestInit, settingsOf } from "./request.ts";
import { BODILESS_STATUSES, REDIRECT_STATUSES, Response, seal } from "./response.ts";
import { sendOverHttp } from "./transport.ts";

const MAX_REDIRECTS = 20;
const BODY_HEADERS = ["content-encoding", "content-language", "content-location", "content-type", "content-length"];
const CREDENTIAL_HEADERS = ["authorization", "proxy-authorization", "cookie"];

/**
 * What an abort has to stop. The connection and the signal both hold this, so it must not hold the Response or its
 * stream: those have to be collected for an unread body to give up its connection.
 */
class Progress {
  reply: Reply | undefined = undefined;
  body: Source<Uint8Array> | undefined = undefined;
  readonly #listener: Disposable | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.#listener = signal && addAbortListener(signal, () => this.stop(signal.reason));
  }

  stop(reason: unknown): void {
    this.body?.fail(reason);
    this.reply?.abort(reason);
    this.finish();
  }

  finish(): void {
    this.#listener?.[Symbol.dispose]();
  }
}

function openBody(progress: Progress, codings: string | null): ReadableStream {
  const reply = progress.reply!;
  const next = decoded(() => reply.next(), codings);
  const read = async (): Promise<Uint8Array | undefined> => {
    try {
      const chunk = await next();
      if (!chunk) progress.finish();
      return chunk;
    } catch (cause) {
      return void progress.stop(new TypeError("terminated", { cause }));
    }
  };
  return byteStream(read, (reason) => progress.stop(reason));
}

function toResponse(progress: Progress, { url, method }: Hop, status: int, headers: Headers): Response {
  const origin = { type: "basic", url: url.href.split("#")[0], status };
  if (method === "HEAD" || BODILESS_STATUSES.includes(status)) {
    progress.finish();
    return seal(new Response(null, { headers }), origin);
  }
  const stream = openBody(progress, headers.get("content-encoding"));
  progress.body = sourceOf(stream, "body");
  return seal(new Response(cancelWhenDropped(stream), { headers }), origin);
}

function redirect(hop: Hop, status: int, headers: Headers): void {
  // A header is read as Latin-1, but servers write this one in UTF-8.
  const url = new URL(fromString(headers.get("location")!, "latin1").toString(), hop.url.href);
  if (url.protocol !== "http:" && url.protocol !== "https:") throw new Error("URL scheme must be a HTTP(S) scheme");
  if (url.username || url.password) throw new Error('cross origin not allowed for request mode "cors"');
  if (status !== 303 && hop.content && !hop.content.bytes) throw new Error("a streamed body cannot be sent again");
  if (status === 303 ? hop.method !== "HEAD" : status <= 302 && hop.method === "POST") {
    hop.method = "GET";
    hop.content = null;
    for (const name of BODY_HEADERS) hop.headers.delete(name);
  }
  if (url.origin !== hop.url.origin) for (const name of CREDENTIAL_HEADERS) hop.headers.delete(name);
  const policies = headers.get("referrer-policy")?.split(/ *, */);
  hop.referrerPolicy =
    policies?.findLast((policy) => policy && CHOICES.referrerPolicy.includes(policy)) ?? hop.referrerPolicy;
  hop.url = url;
}

async function follow(request: Request, progress: Progress): Promise<Response> {
  const { url, method, referrerPolicy, dispatcher = globalDispatcher(), leader } = settingsOf(request);
  const hop: Hop = {
    url: new URL(url),
    method,
    referrerPolicy,
    content: contentOf(request),
    headers: new Headers(request.headers),
  };
  if (hop.url.protocol !== "http:" && hop.url.protocol !== "https:") throw new Error("unknown scheme");
  if (request.cache === "only-if-cached") throw new Error("only if cached");
  for (let count = 0; ; count++) {
    const reply = (progress.reply = new Reply(progress));
    try {
      leader?.throwIfAborted();
      if (dispatcher) sendByDispatcher(dispatcher, toOutgoing(request, hop), reply);
      else sendOverHttp(toOutgoing(request, hop), reply);
    } catch (error) {
      reply.fail(error);
    }
    const { status, statusText, fields } = await reply.head.promise;
    const headers = new Headers();
    for (let i = 0; i < fields.length; i += 2) headers.append(fields[i], fields[i + 1]);
    const isRedirect = REDIRECT_STATUSES.includes(status);
    if (status === 407) throw new Error("proxy authentication required");
    if (isRedirect && request.redirect === "error") throw new Error("unexpected redirect");
    if (!isRedirect || !headers.has("location") || request.redirect === "manual") {
      leader?.throwIfAborted();
      return seal(toResponse(progress, hop, status, headers), { statusText, redirected: count > 0 });
    }
    reply.abort(undefined);
    if (count === MAX_REDIRECTS) throw new Error("redirect count exceeded");
    redirect(hop, status, headers);
    if (request.mode === "same-origin" && hop.url.origin !== new URL(url).origin)
      throw new Error('request mode cannot be "same-origin"');
  }
}

/** No byte reaches the program before all of them have been checked. */
async function verify(response: Response, metadata: string): Promise<void> {
  const matches = requirePart<typeof matchesIntegrity>("integrity");
  const bytes = await contentOf(response)?.clone().readAll();
  if (!bytes || !matches(bytes, metadata)) throw new Error("integrity mismatch");
}

export async function fetch(input: unknown, init: RequestInit | undefined = undefined): Promise<Response> {
  const request = new Request(input, init);
  const { leader, integrity } = settingsOf(request);
  leader?.throwIfAborted();
  const progress = new Progress(leader && request.signal);
  try {
    const response = fetchLocal(request) ?? (await follow(request, progress));
    if (!progress.body) progress.finish();
    if (integrity !== "") await verify(response, integrity);
    return response;
  } catch (cause) {
    progress.stop(cause);
    throw leader?.aborted ? leader.reason : new TypeError("fetch failed", { cause });
  }
}
