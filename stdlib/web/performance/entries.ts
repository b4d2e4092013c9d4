// Marks and measures (User Timing), which `performance` links when a program names one of these methods.
import { requireString } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { now } from "../../host/performance.ts";
import { DOMException } from "../dom-exception.ts";
import { showAs } from "../interface.ts";
import { structuredClone } from "../structured-clone.ts";

interface Timing {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
  detail: unknown;
}

export class PerformanceEntry {
  readonly #timing: Timing;

  constructor(timing: Timing) {
    this.#timing = timing;
  }

  get name(): string {
    return this.#timing.name;
  }

  get entryType(): string {
    return this.#timing.entryType;
  }

  get startTime(): number {
    return this.#timing.startTime;
  }

  get duration(): number {
    return this.#timing.duration;
  }

  get detail(): unknown {
    return this.#timing.detail;
  }

  toJSON(): Timing {
    return { ...this.#timing };
  }

  [customInspect](depth: number, options: object): string {
    return showAs(this, this.#timing, depth, options);
  }
}

export class PerformanceMark extends PerformanceEntry {
  constructor(name: unknown, options?: { startTime?: number; detail?: unknown }) {
    super({
      name: `${name}`,
      entryType: "mark",
      startTime: options?.startTime ?? now(),
      duration: 0,
      detail: structuredClone(options?.detail ?? null),
    });
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

let timeline: PerformanceEntry[] = [];
export const subscribers = new Set<(entry: PerformanceEntry) => void>();

export function announce(entry: PerformanceEntry): void {
  for (const notify of subscribers) notify(entry);
}

export function record(entry: PerformanceEntry): PerformanceEntry {
  timeline.push(entry);
  announce(entry);
  return entry;
}

export function mark(name: unknown, options?: object): PerformanceEntry {
  return record(new PerformanceMark(name, options));
}

type Moment = string | number | undefined;

function timeOf(moment: Moment): number | undefined {
  if (typeof moment !== "string") return moment;
  const found = timeline.findLast((entry) => entry.entryType === "mark" && entry.name === moment);
  if (found === undefined) throw new DOMException(`The "${moment}" performance mark has not been set`, "SyntaxError");
  return found.startTime;
}

interface MeasureOptions {
  start?: Moment;
  end?: Moment;
  duration?: number;
  detail?: unknown;
}

export function measure(name: string, startOrOptions?: Moment | MeasureOptions, endMark?: Moment): PerformanceEntry {
  requireString(name, "name");
  const options = typeof startOrOptions === "object" ? (startOrOptions ?? {}) : { start: startOrOptions };
  const { duration, detail = null } = options;
  const start = timeOf(options.start);
  const end =
    timeOf(endMark ?? options.end) ?? (start !== undefined && duration !== undefined ? start + duration : now());
  const startTime = start ?? (duration === undefined ? 0 : end - duration);
  return record(
    new PerformanceMeasure({
      name,
      entryType: "measure",
      startTime,
      duration: end - startTime,
      detail: structuredClone(detail),
    }),
  );
}

/** In order of their start. A name or a type that is undefined matches any. */
export function select(
  entries: PerformanceEntry[],
  name: string | undefined,
  type: string | undefined,
): PerformanceEntry[] {
  return entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a.startTime - b.startTime);
}

function matches(entry: PerformanceEntry, name: string | undefined, type: string | undefined): boolean {
  return (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type);
}

export function getEntries(): PerformanceEntry[] {
  return select(timeline, undefined, undefined);
}

export function getEntriesByName(name: string, type?: string): PerformanceEntry[] {
  return select(timeline, `${name}`, type);
}

export function getEntriesByType(type: string): PerformanceEntry[] {
  return select(timeline, undefined, `${type}`);
}

export function clearEntries(name: string | undefined, type: string): void {
  timeline = timeline.filter((entry) => !matches(entry, name, type));
}

export function clearMarks(name?: string): void {
  clearEntries(name, "mark");
}

export function clearMeasures(name?: string): void {
  clearEntries(name, "measure");
}
