// Entries of type "gc". The collector cannot call the program, so a timer reads its record while anything observes.
import { setInterval, type Timeout } from "../../host/loop/timeouts.ts";
import { announce, PerformanceEntry } from "./entries.ts";

const READING_MILLISECONDS = 50;
const NANOSECONDS_PER_MILLISECOND = 1e6;

const observers = new Set<object>();
let reader: Timeout | undefined = undefined;

function announcePauses(): void {
  for (let kind; (kind = $nextPauseFigure()) !== 0;) {
    const end = $nextPauseFigure() / NANOSECONDS_PER_MILLISECOND;
    const duration = $nextPauseFigure() / NANOSECONDS_PER_MILLISECOND;
    const detail = { kind, flags: 0 };
    announce(new PerformanceEntry({ name: "gc", entryType: "gc", startTime: end - duration, duration, detail }));
  }
}

export function observeCollections(observer: object, observes: boolean): void {
  if (observes) observers.add(observer);
  else observers.delete(observer);
  const isWanted = observers.size > 0;
  if (isWanted === (reader !== undefined)) return;
  $keepPauses(isWanted);
  reader?.close();
  reader = isWanted ? setInterval(announcePauses, READING_MILLISECONDS).unref() : undefined;
}
