// An emitter joins the domain that is active when it is made, emits inside it, and hands it the errors that it would throw.
import { processObject } from "../../host/process/process.ts";
import { EventEmitter, init } from "../events.ts";
import { plainError } from "../internal/errors.ts";
import { assignDomain, Domain, entered, type Member, runInside, unwindTo } from "./domain.ts";

type Emitter = EventEmitter & Member;

/** The domain's listener runs outside the active domain, so that what it throws does not come back to it. */
function handOver(emitter: Emitter, domain: Domain, error: unknown): void {
  if (typeof error === "object")
    assignDomain(Object.assign(error!, { domainEmitter: emitter, domainThrown: false }), domain);
  const [stack, active] = [[...entered._stack], entered.active];
  unwindTo(stack.findLastIndex((each) => each !== active) + 1);
  domain.emit("error", error);
  entered._stack = stack;
  unwindTo(stack.length);
  entered.active = (processObject as Member).domain = active;
}

export function routeEmitters(): void {
  const plainEmit = EventEmitter.prototype.emit;
  EventEmitter.prototype.emit = function emit(this: Emitter, ...args: unknown[]): boolean {
    const { domain } = this;
    const isError = args[0] === "error";
    if (!domain || this === processObject || (isError && this.listenerCount("error") > 0))
      return $apply(plainEmit, this, args) as boolean;
    if (!isError) return runInside(domain, plainEmit, this, args) as boolean;
    handOver(this, domain, args[1] || plainError("ERR_UNHANDLED_ERROR", "Unhandled error."));
    return false;
  };
  Object.assign(EventEmitter, {
    usingDomains: true,
    init(this: Emitter, options?: object): void {
      assignDomain(this, this instanceof Domain ? null : (entered.active ?? null));
      init.call(this, options);
    },
  });
}
