// PerformanceObserver (Performance Timeline).
import { notImplemented, requireFunction } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { missingArguments } from "../../node/internal/errors.ts";
import { observeCollections } from "./collections.ts";
import { getEntriesByType, type PerformanceEntry, select, subscribers } from "./entries.ts";
import { observeTraffic } from "./traffic.ts";

export class PerformanceObserverEntryList {
  readonly #entries: PerformanceEntry[];

  constructor(entries: PerformanceEntry[]) {
    this.#entries = entries;
  }

  getEntries(): PerformanceEntry[] {
    return select(this.#entries, undefined, undefined);
  }

  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return select(this.#entries, `${name}`, type);
  }

  getEntriesByType(type: string): PerformanceEntry[] {
    return select(this.#entries, undefined, `${type}`);
  }
}

export class PerformanceObserver {
  static readonly supportedEntryTypes = ["function", "gc", "http", "mark", "measure", "net", "resource"];

  readonly #callback: Callable;
  readonly #types = new Set<string>();
  readonly #pending: PerformanceEntry[] = [];

  constructor(callback: unknown) {
    requireFunction(callback, "callback");
    this.#callback = callback;
  }

  readonly #receive = (entry: PerformanceEntry): void => {
    if (this.#types.has(entry.entryType) && this.#pending.push(entry) === 1) setImmediate(() => this.#deliver());
  };

  #deliver(): void {
    const entries = this.takeRecords();
    if (entries.length > 0) this.#callback(new PerformanceObserverEntryList(entries), this);
  }

  observe({ entryTypes, type, buffered }: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    if (!entryTypes && !type) throw missingArguments('"options.entryTypes" and "options.type" arguments');
    if (entryTypes) this.#types.clear();
    for (const wanted of entryTypes ?? [type!]) {
      if (wanted === "dns" || wanted === "http2") throw notImplemented(`Observing "${wanted}" entries`);
      this.#types.add(wanted);
    }
    subscribers.add(this.#receive);
    observeCollections(this, this.#types.has("gc"));
    observeTraffic(this, this.#types.has("http") || this.#types.has("net"));
    if (type && buffered) getEntriesByType(type).forEach(this.#receive);
  }

  takeRecords(): PerformanceEntry[] {
    return this.#pending.splice(0);
  }

  disconnect(): void {
    subscribers.delete(this.#receive);
    observeCollections(this, false);
    observeTraffic(this, false);
    this.#types.clear();
    this.takeRecords();
  }
}
