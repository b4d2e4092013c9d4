// Resource Timing. Libraries that implement `fetch` report each of their requests here.
import { defineInterface } from "../interface.ts";
import { announce, clearEntries, getEntriesByType, PerformanceEntry, record } from "./entries.ts";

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

class PerformanceResourceTiming extends PerformanceEntry {
  constructor(name: string, { startTime, endTime }: TimingInfo, figures: Indexable) {
    super({ name, entryType: "resource", startTime, duration: endTime - startTime, ...figures, detail: undefined });
    Object.assign(this, figures);
  }
}

defineInterface(PerformanceResourceTiming);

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
  if (getEntriesByType("resource").length < capacity) record(entry);
  else announce(entry);
  return entry;
}

export function clearResourceTimings(name?: string): void {
  clearEntries(name, "resource");
}

export function setResourceTimingBufferSize(size: number): void {
  capacity = size >>> 0;
}
