// Histograms of whole numbers, to three significant digits. The figures are those of HdrHistogram, as under Node.
import { notImplemented, outOfRange } from "../../host/errors.ts";
import { setInterval, type Timeout } from "../../host/loop/timeouts.ts";
import { integerIn, requireNumber } from "../../node/internal/errors.ts";

/** Below this, each value has a bucket of its own. Above it, the buckets double in width as the values do. */
const EXACT_LIMIT = 2048;
const EMPTY_MINIMUM = 2 ** 63;

type Bucket = [lowest: number, count: number];

function widthAt(value: number): number {
  let width = 1;
  while (value >= width * EXACT_LIMIT) width *= 2;
  return width;
}

const middleOf = (lowest: number): number => lowest + Math.floor(widthAt(lowest) / 2);
const highestOf = (lowest: number): number => lowest + widthAt(lowest) - 1;

let addValue: (histogram: Histogram, value: number) => void;

class Histogram {
  /** By the lowest value of each bucket. */
  readonly #counts = new Map<number, number>();
  readonly #limit: number;
  #count = 0;
  #exceeds = 0;

  static {
    addValue = (histogram, value) => histogram.#add(value);
  }

  constructor(limit = Infinity) {
    this.#limit = limit;
  }

  #add(value: number): void {
    if (value > this.#limit) return void this.#exceeds++;
    const lowest = value - (value % widthAt(value));
    this.#counts.set(lowest, (this.#counts.get(lowest) ?? 0) + 1);
    this.#count++;
  }

  #buckets(): Bucket[] {
    return [...this.#counts].sort(([left], [right]) => left - right);
  }

  #average(term: (value: number) => number): number {
    return this.#buckets().reduce((sum, [lowest, count]) => sum + term(middleOf(lowest)) * count, 0) / this.#count;
  }

  /** The lowest value of the bucket that the value of this rank is in. */
  #bucketAt(rank: number): number {
    let seen = 0;
    return this.#buckets().find(([, count]) => (seen += count) >= rank)?.[0] ?? 0;
  }

  get count(): number {
    return this.#count;
  }

  get exceeds(): number {
    return this.#exceeds;
  }

  get min(): number {
    return this.#count === 0 ? EMPTY_MINIMUM : this.#bucketAt(1);
  }

  get max(): number {
    return highestOf(this.#bucketAt(this.#count));
  }

  get mean(): number {
    return this.#average((value) => value);
  }

  get stddev(): number {
    const { mean } = this;
    return Math.sqrt(this.#average((value) => (value - mean) ** 2));
  }

  percentile(percent: unknown): number {
    requireNumber(percent, "percentile");
    if (!(percent > 0 && percent <= 100)) throw outOfRange("percentile", "> 0 && <= 100", percent);
    return highestOf(this.#bucketAt(Math.round((percent / 100) * this.#count)));
  }

  /** Each step halves the distance to 100, until the last bucket is reached. */
  get percentiles(): Map<number, number> {
    const steps = new Map<number, number>();
    const last = this.#bucketAt(this.#count);
    for (let percent = 0, value; this.#count > 0 && value !== last; percent = (percent + 100) / 2) {
      value = this.#bucketAt((percent / 100) * this.#count);
      steps.set(percent, value);
    }
    return steps.set(100, last);
  }

  reset(): void {
    this.#counts.clear();
    this.#count = this.#exceeds = 0;
  }

  toJSON(): object {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }
}

export class RecordableHistogram extends Histogram {
  #lastTime: number | undefined = undefined;

  record(value: unknown): void {
    addValue(this, integerIn(typeof value === "bigint" ? Number(value) : value, "val", 1));
  }

  /** Records the nanoseconds since the last call. */
  recordDelta(): void {
    const time = $elapsedNanoseconds();
    if (this.#lastTime !== undefined) addValue(this, time - this.#lastTime);
    this.#lastTime = time;
  }
}

/** Records the nanoseconds between the calls of a timer. */
class DelayHistogram extends Histogram {
  readonly #resolution: int;
  #timer: Timeout | undefined = undefined;

  constructor(resolution: int) {
    super();
    this.#resolution = resolution;
  }

  enable(): boolean {
    if (this.#timer) return false;
    let lastTime: number | undefined;
    const sample = (): void => {
      const time = $elapsedNanoseconds();
      if (lastTime !== undefined) addValue(this, time - lastTime);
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

export function createHistogram(
  options: { lowest?: number; highest?: number; figures?: int } = {},
): RecordableHistogram {
  const { lowest = 1, highest, figures = 3 } = options;
  if (Number(lowest) !== 1 || figures !== 3) throw notImplemented("A histogram with another lowest value or precision");
  return new RecordableHistogram(highest === undefined ? undefined : Number(highest));
}

export function monitorEventLoopDelay({ resolution = 10 }: { resolution?: int } = {}): DelayHistogram {
  return new DelayHistogram(integerIn(resolution, "options.resolution", 1));
}
