// PerformanceObserver (Performance Timeline), for marks, measures, resources, timed functions and collections.
import { notImplemented, requireFunction } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { missingArguments } from "../../node/internal/errors.ts";
import { observeCollections } from "./collections.ts";
import { getEntriesByType, type PerformanceEntry, select, subscribers } from "./entries.ts";

export class PerformanceObserver {
  static readonly supportedEntryTypes = ["function", "gc", "mark", "measure", "resource"];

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
    const list = {
      getEntries: () => select(entries, undefined, undefined),
      getEntriesByName: (name: string, type?: string) => select(entries, name, type),
      getEntriesByType: (type: string) => select(entries, undefined, type),
    };
    if (entries.length > 0) this.#callback(list, this);
  }

  observe({ entryTypes, type, buffered }: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    if (!entryTypes && !type) throw missingArguments('"options.entryTypes" and "options.type" arguments');
    if (entryTypes) this.#types.clear();
    for (const wanted of entryTypes ?? [type!]) {
      if (!PerformanceObserver.supportedEntryTypes.includes(wanted))
        throw notImplemented(`Observing "${wanted}" entries`);
      this.#types.add(wanted);
    }
    subscribers.add(this.#receive);
    observeCollections(this, this.#types.has("gc"));
    if (type && buffered) getEntriesByType(type).forEach(this.#receive);
  }

  takeRecords(): PerformanceEntry[] {
    return this.#pending.splice(0);
  }

  disconnect(): void {
    subscribers.delete(this.#receive);
    observeCollections(this, false);
    this.#types.clear();
    this.takeRecords();
  }
}
