// The histograms of node:perf_hooks.
import { invalidType, outOfRange } from "../../host/errors.ts";
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { setInterval, type Timeout } from "../../host/loop/timeouts.ts";
import { illegalConstructor, integerIn, requireNumber, requireObject } from "../../node/internal/errors.ts";
import { kClone } from "../interface.ts";
import { Buckets } from "./buckets.ts";

const EMPTY_MINIMUM = 2n ** 63n - 1n;

let bucketsOf: (histogram: Histogram) => Buckets;

class Histogram {
  readonly #buckets: Buckets;

  static {
    bucketsOf = (histogram) => histogram.#buckets;
  }

  constructor(buckets: Buckets) {
    if (!(buckets instanceof Buckets)) throw illegalConstructor();
    this.#buckets = buckets;
  }

  get count(): number {
    return this.#buckets.count;
  }

  get countBigInt(): bigint {
    return BigInt(this.count);
  }

  get exceeds(): number {
    return this.#buckets.exceeds;
  }

  get exceedsBigInt(): bigint {
    return BigInt(this.exceeds);
  }

  get min(): number {
    return Number(this.minBigInt);
  }

  get minBigInt(): bigint {
    return this.count === 0 ? EMPTY_MINIMUM : BigInt(this.#buckets.lowestAt(1));
  }

  get max(): number {
    return this.#buckets.highestAt(this.count);
  }

  get maxBigInt(): bigint {
    return BigInt(this.max);
  }

  get mean(): number {
    return this.#buckets.average((value) => value);
  }

  get stddev(): number {
    const { mean } = this;
    return Math.sqrt(this.#buckets.average((value) => (value - mean) ** 2));
  }

  percentile(percent: unknown): number {
    requireNumber(percent, "percentile");
    if (!(percent > 0 && percent <= 100)) throw outOfRange("percentile", "> 0 && <= 100", percent);
    return this.#buckets.highestAt(Math.round((percent / 100) * this.count));
  }

  percentileBigInt(percent: unknown): bigint {
    return BigInt(this.percentile(percent));
  }

  /** Each step halves the distance to 100, until the last bucket is reached. */
  get percentiles(): Map<number, number> {
    const { count } = this;
    const steps = new Map<number, number>();
    const last = this.#buckets.lowestAt(count);
    for (let percent = 0, value; count > 0 && value !== last; percent = (percent + 100) / 2) {
      value = this.#buckets.lowestAt((percent / 100) * count);
      steps.set(percent, value);
    }
    return steps.set(100, last);
  }

  get percentilesBigInt(): Map<number, bigint> {
    return new Map(Array.from(this.percentiles, ([percent, value]) => [percent, BigInt(value)]));
  }

  reset(): void {
    this.#buckets.clear();
  }

  toJSON(): object {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  /** As under Node, a copy shares the figures. */
  [kClone](): Histogram {
    return new Histogram(this.#buckets);
  }

  [customInspect](depth: number | null, options: object): unknown {
    if (depth !== null && depth < 0) return `[${this.constructor.name}]`;
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, { ...options, depth })}`;
  }
}

function wholeNumber(value: unknown, name: string, least: number): number {
  return typeof value === "bigint" && value >= least ? Number(value) : integerIn(value, name, least);
}

export class RecordableHistogram extends Histogram {
  #lastTime: number | undefined = undefined;

  record(value: unknown): void {
    bucketsOf(this).add(wholeNumber(value, "val", 1));
  }

  /** Records the nanoseconds since the last call. */
  recordDelta(): void {
    const time = $elapsedNanoseconds();
    if (this.#lastTime !== undefined) bucketsOf(this).add(time - this.#lastTime);
    this.#lastTime = time;
  }

  add(other: unknown): void {
    if (!(other instanceof RecordableHistogram))
      throw invalidType("other", "an instance of RecordableHistogram", other);
    bucketsOf(this).merge(bucketsOf(other));
  }

  override [kClone](): Histogram {
    return new RecordableHistogram(bucketsOf(this));
  }
}

/** Records the nanoseconds between the calls of a timer. */
class DelayHistogram extends Histogram {
  readonly #resolution: int;
  #timer: Timeout | undefined = undefined;

  constructor(resolution: int) {
    super(new Buckets(1, Infinity, 3));
    this.#resolution = resolution;
  }

  enable(): boolean {
    if (this.#timer) return false;
    let lastTime: number | undefined;
    const sample = (): void => {
      const time = $elapsedNanoseconds();
      if (lastTime !== undefined) bucketsOf(this).add(time - lastTime);
      lastTime = time;
    };
    this.#timer = setInterval(sample, this.#resolution).unref();
    return true;
  }

  disable(): boolean {
    const timer = this.#timer;
    this.#timer = undefined;
    return timer?.close() !== undefined;
  }

  [Symbol.dispose](): void {
    this.disable();
  }
}

export function createHistogram(options: Indexable = {}): RecordableHistogram {
  requireObject(options, "options");
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const least = wholeNumber(lowest, "options.lowest", 1);
  const most = wholeNumber(highest, "options.highest", 2 * least);
  return new RecordableHistogram(new Buckets(least, most, integerIn(figures, "options.figures", 1, 5)));
}

export function monitorEventLoopDelay({ resolution = 10 }: { resolution?: int } = {}): DelayHistogram {
  return new DelayHistogram(integerIn(resolution, "options.resolution", 1));
}
