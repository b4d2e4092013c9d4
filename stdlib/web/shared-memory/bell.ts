// How the event loop hears that another thread, or this one, has left something for it.
import { errnoError } from "../../host/errors.ts";
import { Readiness, setInterest, setReferenced, watch } from "../../host/loop/io.ts";

const listeners = new Set<() => void>();

/** Listening does not keep the program alive. */
export function listenForBell(listener: () => void): void {
  if (listeners.size === 0) {
    const bell = $openBell();
    if (bell < 0) throw errnoError(-bell, "open");
    const watcher = watch(bell, () => {
      $silenceBell(bell);
      for (const each of listeners) each();
    });
    setReferenced(watcher, false);
    setInterest(watcher, Readiness.Readable);
  }
  listeners.add(listener);
}
