// Marks and measures (User Timing), which `performance` links when a program names one of these methods.
import { missingArguments, requireNumber, typeError } from "../../node/internal/errors.ts";
import { requireString } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { now } from "../../host/performance.ts";
import { DOMException } from "../dom-exception.ts";
import { defineInterface, showAs } from "../interface.ts";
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
    const startTime = options?.startTime ?? now();
    requireNumber(startTime, "startTime");
    if (startTime < 0) throw typeError("ERR_PERFORMANCE_INVALID_TIMESTAMP", `${startTime} is not a valid timestamp`);
    super({
      name: `${name}`,
      entryType: "mark",
      startTime,
      duration: 0,
      detail: structuredClone(options?.detail ?? null),
    });
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

for (const type of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) defineInterface(type);

let timeline: PerformanceEntry[] = [];
export const subscribers = new Set<(entry: PerformanceEntry) => void>();

export function announce(entry: PerformanceEntry): void {
  for (const notify of subscribers) notify(entry);
}

export function keep(entry: PerformanceEntry): void {
  timeline.push(entry);
}

function record(entry: PerformanceEntry): PerformanceEntry {
  keep(entry);
  announce(entry);
  return entry;
}

export function mark(name: unknown, options?: object): PerformanceEntry {
  return record(new PerformanceMark(name, options));
}

/** Those of `performance.nodeTiming`. */
const STAGES_OF_START = ["nodeStart", "v8Start", "environment", "bootstrapComplete"];

type Moment = string | number | undefined;

function timeOf(moment: Moment): number | undefined {
  if (typeof moment !== "string") return moment;
  if (STAGES_OF_START.includes(moment)) return 0;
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
  if (arguments.length === 0) throw missingArguments('"name" argument');
  return select(timeline, `${name}`, type);
}

export function getEntriesByType(type: string): PerformanceEntry[] {
  if (arguments.length === 0) throw missingArguments('"type" argument');
  return select(timeline, undefined, `${type}`);
}

export function clearEntries(name: string | undefined, type: string): void {
  const wanted = name === undefined ? name : `${name}`;
  timeline = timeline.filter((entry) => !matches(entry, wanted, type));
}

export function clearMarks(name?: string): void {
  clearEntries(name, "mark");
}

export function clearMeasures(name?: string): void {
  clearEntries(name, "measure");
}
