import EventEmitter, { errorMonitor, getEventListeners, on, once } from "node:events";

const emitter = new EventEmitter();
const log = (...args: unknown[]) => console.log("log", ...args);
emitter.on("removeListener", (type) => console.log("removed", type));
emitter.once("a", log).prependListener("a", () => emitter.on("a", () => console.log("added while emitting")));
console.log(emitter.emit("a", 1, 2), emitter.emit("b"), emitter.listenerCount("a"), emitter.eventNames());
emitter.removeAllListeners();
emitter.on(errorMonitor, (error) => console.log("monitor", error));
try {
  emitter.emit("error", "text");
} catch (error: any) {
  console.log(error.code, error.message, error.context);
}

function Legacy(this: any) {
  EventEmitter.call(this);
}
Object.setPrototypeOf(Legacy.prototype, EventEmitter.prototype);
const mixed = Object.assign({}, EventEmitter.prototype);
console.log(new (Legacy as any)().on("x", log).emit("x", "legacy"), mixed.on("x", log).emit("x", "mixin"), process instanceof EventEmitter);

process.removeAllListeners("warning").on("warning", (warning) => console.log(warning.name, warning.message));
emitter.setMaxListeners(1).on("many", log).on("many", log).on("many", log);

const capturing = new EventEmitter({ captureRejections: true }).on("work", () => Promise.reject(new Error("captured")));
capturing.emit("work");
console.log(await once(capturing, "never").catch((error) => error.message), capturing.listenerCount("error"));

const items = on(emitter, "item", { close: ["end"] } as any);
for (const type of ["item", "item", "end", "item"]) emitter.emit(type, type, 1);
console.log(await Array.fromAsync(items));

const controller = new AbortController();
const either = AbortSignal.any([controller.signal, AbortSignal.timeout(1e6)]);
either.onabort = (event) => console.log(event.type, event.isTrusted, either.reason.name, either.reason.code, `${either.reason}`);
const waiting = once(emitter, "never", { signal: controller.signal });
console.log(controller, getEventListeners(controller.signal, "abort").length);
controller.abort();
await waiting.catch((error) => console.log(error.name, error.code, error.message, error.cause instanceof DOMException));

const target = new EventTarget();
target.addEventListener("ping", (event) => event.preventDefault(), { once: true });
target.addEventListener("ping", { handleEvent: (event: any) => (log(event.detail), event.stopImmediatePropagation()) });
target.addEventListener("ping", log);
for (const detail of [1, 2]) console.log(target.dispatchEvent(new CustomEvent("ping", { cancelable: true, detail })));
console.log(`${target}`, DOMException.ABORT_ERR, new DOMException("m", "NotFoundError").code, new DOMException("m", "X").stack!.split("\n")[0]);
