// Resource Timing. Libraries that implement `fetch` report each of their requests here.
import { setImmediate } from "../../host/loop/immediates.ts";
import { Event } from "../event.ts";
import { defineInterface } from "../interface.ts";
import { announce, clearEntries, getEntriesByType, keep, PerformanceEntry } from "./entries.ts";
import { performanceEvents } from "./events.ts";

/** As the Fetch standard has it. */
interface TimingInfo {
  readonly startTime: number;
  readonly endTime: number;
  readonly encodedBodySize: number;
  readonly finalConnectionTimingInfo?: Indexable;
  readonly [field: string]: unknown;
}

/** What the standard adds to the size of a body. */
const HEADER_BYTES = 300;
let capacity = 250;
/** The entries that found no room. A listener gets one chance to make some. */
const overflow: PerformanceEntry[] = [];

function figuresOf(info: TimingInfo, cacheMode: unknown): Indexable {
  const connection = info.finalConnectionTimingInfo;
  return {
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: info.finalServiceWorkerStartTime,
    redirectStart: info.redirectStartTime,
    redirectEnd: info.redirectEndTime,
    fetchStart: info.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: info.finalNetworkRequestStartTime,
    responseStart: info.finalNetworkResponseStartTime,
    responseEnd: info.endTime,
    transferSize: cacheMode === "local" ? 0 : HEADER_BYTES + (cacheMode === "validated" ? 0 : info.encodedBodySize),
    encodedBodySize: info.encodedBodySize,
    decodedBodySize: info.decodedBodySize,
  };
}

export class PerformanceResourceTiming extends PerformanceEntry {
  constructor(name: string, { startTime, endTime }: TimingInfo, figures: Indexable) {
    super({ name, entryType: "resource", startTime, duration: endTime - startTime, ...figures, detail: undefined });
    Object.assign(this, figures);
  }
}

defineInterface(PerformanceResourceTiming);

const room = (): int => Math.max(0, capacity - getEntriesByType("resource").length);

function drainOverflow(): void {
  while (overflow.length > 0) {
    if (room() === 0) performanceEvents.dispatchEvent(new Event("resourcetimingbufferfull"));
    if (room() === 0) overflow.length = 0;
    overflow.splice(0, room()).forEach(keep);
  }
}

export function markResourceTiming(
  info: TimingInfo,
  url: string,
  initiatorType: unknown,
  ...rest: unknown[]
): PerformanceEntry {
  const [, cacheMode, , responseStatus, deliveryType = ""] = rest;
  const entry = new PerformanceResourceTiming(url, info, {
    initiatorType,
    ...figuresOf(info, cacheMode),
    deliveryType,
    responseStatus,
  });
  announce(entry);
  if (overflow.length === 0 && room() > 0) keep(entry);
  else if (overflow.push(entry) === 1) setImmediate(drainOverflow);
  return entry;
}

export function clearResourceTimings(name?: string): void {
  clearEntries(name, "resource");
}

export function setResourceTimingBufferSize(size: number): void {
  capacity = Number.isInteger(size) && size >= 0 ? size : 0;
}
