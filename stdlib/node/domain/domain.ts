// A domain takes the errors of the callbacks and emitters that were made while it was active.
import { capture } from "../../host/process/exit.ts";
import { processObject } from "../../host/process/process.ts";
import { current } from "../async_hooks/activity.ts";
import { createHook } from "../async_hooks/hooks.ts";
import { EventEmitter } from "../events.ts";

export interface Member {
  domain?: Domain | null;
}

const host = processObject as EventEmitter & Member;
host.domain = null;

/** The module's exports, which hold the domains that have been entered. The innermost is `active`. */
export const entered: { _stack: Domain[]; active: Domain | null | undefined } = { _stack: [], active: null };

export function assignDomain(holder: object, domain: Domain | null): void {
  Object.defineProperty(holder, "domain", { value: domain, enumerable: false, writable: true, configurable: true });
}

/** An error that a domain listens for goes past the program's own listeners for uncaught exceptions. */
function updateCapture(): void {
  const isCaught = entered._stack.some((domain) => domain.listenerCount("error") > 0);
  if (isCaught || capture.callback === sendToActive) capture.callback = isCaught ? sendToActive : null;
}

function sendToActive(error: unknown): void {
  host.domain!._errorHandler(error);
}

/** Leaves all but the outermost `depth` domains. */
export function unwindTo(depth: int): void {
  entered._stack.length = depth;
  entered.active = host.domain = entered._stack.at(-1) ?? null;
  updateCapture();
}

function leaveAll(): void {
  unwindTo(0);
}

// Listeners for uncaught exceptions run outside every domain. Ours must not be the only one, or it would hide them.
host.on("newListener", (type, listener) => {
  if (type !== "uncaughtException" || listener === leaveAll) return;
  host.removeListener(type, leaveAll).prependListener(type, leaveAll);
});
host.on("removeListener", (type, listener) => {
  if (type === "uncaughtException" && listener !== leaveAll && host.listenerCount(type) === 1)
    host.removeListener(type, leaveAll);
});

/** By resource. */
const owners = new WeakMap<object, Domain>();

const hook = createHook({
  init(_id: int, _type: string, _triggerId: int, resource: object) {
    if (!host.domain) return;
    owners.set(resource, host.domain);
    assignDomain(resource, host.domain);
  },
  before: () => owners.get(current.resource)?.enter(),
  after: () => owners.get(current.resource)?.exit(),
});

export class Domain extends EventEmitter {
  members: Member[] = [];
  declare domain: Domain | null;

  constructor() {
    super();
    hook.enable();
    this.on("removeListener", updateCapture).on("newListener", updateCapture);
  }

  enter(): void {
    unwindTo(entered._stack.push(this));
  }

  /** Leaves those that were entered inside it too. */
  exit(): void {
    const depth = entered._stack.lastIndexOf(this);
    if (depth < 0) return;
    unwindTo(depth);
    if (depth === 0) entered.active = host.domain = undefined;
  }

  add(member: Member): void {
    if (member.domain === this) return;
    member.domain?.remove(member);
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    assignDomain(member, this);
    this.members.push(member);
  }

  remove(member: Member): void {
    member.domain = null;
    if (this.members.includes(member)) this.members.splice(this.members.indexOf(member), 1);
  }

  run(callback: unknown, ...args: unknown[]): unknown {
    return runInside(this, callback, this, args);
  }

  bind(callback: unknown): Callable {
    const run = (self: unknown, args: unknown[]): unknown => runInside(this, callback, self, args);
    function runBound(this: unknown, ...args: unknown[]): unknown {
      return run(this, args);
    }
    assignDomain(runBound, this);
    return runBound;
  }

  /** Like `bind`, for a callback whose first argument would be an error. */
  intercept(callback: unknown): Callable {
    const run = (self: unknown, error: unknown, args: unknown[]): unknown => {
      if (!(error instanceof Error)) return runInside(this, callback, self, args);
      assignDomain(Object.assign(error, { domainBound: callback, domainThrown: false }), this);
      return void this.emit("error", error);
    };
    return function runIntercepted(this: unknown, error: unknown, ...args: unknown[]): unknown {
      return run(this, error, args);
    };
  }

  /** The listener runs outside its own domain, so what it throws goes to the next one out. */
  _errorHandler(error: unknown): void {
    if (Object(error) === error) {
      assignDomain(error as object, this);
      (error as Indexable).domainThrown = true;
    }
    while (entered.active === this) this.exit();
    try {
      this.emit("error", error);
    } catch (further) {
      const outer = entered._stack.at(-1);
      if (outer === undefined) throw further;
      outer._errorHandler(further);
    }
    leaveAll();
  }
}

/** If the callback throws, the domain stays entered, which is how it gets the error. */
export function runInside(domain: Domain, callback: unknown, self: unknown, args: unknown[]): unknown {
  domain.enter();
  const result = $apply(callback, self, args);
  domain.exit();
  return result;
}
