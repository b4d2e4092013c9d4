// Sends one of `fetch`'s requests through a dispatcher of the program's, which has undici's interface.
import { Buffer } from "../../node/buffer/buffer.ts";
import type { Outgoing, Reply } from "./reply.ts";

export interface Dispatcher {
  dispatch(options: object, handler: object): unknown;
  readonly isMockActive?: boolean;
}

interface Controller {
  abort(reason: unknown): void;
  pause(): void;
  resume(): void;
}

const GLOBAL_KEYS = [2, 1].map((version) => Symbol.for(`undici.globalDispatcher.${version}`));

/** Loading undici installs an agent with no settings, which would do only what `fetch` does by itself. */
function isPlainAgent(dispatcher: Dispatcher): boolean {
  const key = Object.getOwnPropertySymbols(dispatcher).find(({ description }) => description === "options");
  const options = key && (dispatcher as unknown as Indexable)[key];
  const isUnset = (value: unknown): boolean => value === undefined || value === Infinity;
  return dispatcher.constructor?.name === "Agent" && !!options && Object.values(options).every(isUnset);
}

/** The one that undici's `setGlobalDispatcher` has installed. */
export function globalDispatcher(): Dispatcher | undefined {
  const dispatcher = GLOBAL_KEYS.map((key) => Reflect.get(globalThis, key)).find(Boolean);
  return dispatcher && !isPlainAgent(dispatcher) ? dispatcher : undefined;
}

export function sendByDispatcher(dispatcher: Dispatcher, { url, method, fields, body }: Outgoing, reply: Reply): void {
  const onStart = (abort: (reason: unknown) => void): void => {
    reply.onAbort = abort;
    if (reply.failure) abort(reply.failure.error);
  };
  const onHead = (status: int, statusText: string, received: unknown[]): boolean => {
    const asText = (each: unknown): string =>
      each instanceof Buffer ? (each as Buffer).toString("latin1") : `${each}`;
    if (status >= 200) reply.head.resolve({ status, statusText: statusText ?? "", fields: received.map(asText) });
    return true;
  };
  // Dispatchers call one set of methods or the other, by their age.
  const handler = {
    onConnect: onStart,
    onHeaders(status: int, received: unknown[], resume: () => void, statusText: string): boolean {
      reply.onRoom = resume;
      return onHead(status, statusText, received);
    },
    onData: (chunk: Uint8Array) => reply.push(new Uint8Array(chunk)),
    onComplete: () => reply.end(),
    onError: (error: unknown) => reply.fail(error),

    onRequestStart: (controller: Controller) => onStart((reason) => controller.abort(reason)),
    onResponseStart(controller: Controller, status: int, headers: object, statusText: string): void {
      reply.onRoom = () => controller.resume();
      onHead(
        status,
        statusText,
        Object.entries(headers).flatMap(([name, values]) => [values].flat().flatMap((value) => [name, value])),
      );
    },
    onResponseData: (controller: Controller, chunk: Uint8Array) =>
      reply.push(new Uint8Array(chunk)) || controller.pause(),
    onResponseEnd: () => reply.end(),
    onResponseError: (_controller: Controller, error: unknown) => reply.fail(error),
  };
  const sent = body instanceof Uint8Array ? Buffer.from(body) : (body ?? null);
  const request = { origin: url.origin, path: url.pathname + url.search, method, headers: Object.fromEntries(fields) };
  dispatcher.dispatch(
    { ...request, body: dispatcher.isMockActive && sent instanceof Buffer ? `${sent}` : sent, maxRedirections: 0 },
    handler,
  );
}
