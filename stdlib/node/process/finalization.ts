// process.finalization: callbacks for objects that are still alive when the program ends.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";

type Event = "exit" | "beforeExit";

interface Registration {
  readonly target: WeakRef<object>;
  readonly callback: Callable;
}

const registrations: Record<Event, Set<Registration> | undefined> = { exit: undefined, beforeExit: undefined };
const collected = new FinalizationRegistry<() => void>((forget) => forget());

function finalize(event: Event): void {
  for (const registration of registrations[event]!) {
    registrations[event]!.delete(registration);
    const target = registration.target.deref();
    if (target) registration.callback(target, event);
  }
}

function register(event: Event, target: unknown, callback: unknown): void {
  if (Object(target) !== target) throw invalidType("obj", "of type object", target);
  requireFunction(callback, "callback");
  if (!registrations[event]) process().on(event, () => finalize(event));
  const registration = { target: new WeakRef(target as object), callback };
  (registrations[event] ??= new Set()).add(registration);
  collected.register(target as object, forgetter(event, registration));
}

/** Apart from `register`, so that the function cannot hold on to the target. */
function forgetter(event: Event, registration: Registration): () => void {
  return () => registrations[event]!.delete(registration);
}

export const finalization = {
  register: (target: unknown, callback: unknown): void => register("exit", target, callback),
  registerBeforeExit: (target: unknown, callback: unknown): void => register("beforeExit", target, callback),
  unregister(target: unknown): void {
    for (const group of Object.values(registrations))
      for (const registration of group ?? []) if (registration.target.deref() === target) group!.delete(registration);
  },
};
