// Counts of whole numbers, kept to some significant digits. The buckets are those of HdrHistogram, as under Node.

type Bucket = [lowest: number, count: number];

export class Buckets {
  count = 0;
  /** How many values were too high to be counted. */
  exceeds = 0;
  /** By the lowest value of each bucket. */
  private readonly counts = new Map<number, number>();
  /** The first `finestCount` buckets have this width. After them, it doubles as the values do. */
  private readonly finestWidth: number;
  private readonly finestCount: number;

  constructor(
    lowest: number,
    private readonly highest: number,
    digits: int,
  ) {
    this.finestWidth = 2 ** Math.floor(Math.log2(lowest));
    this.finestCount = 2 ** Math.ceil(Math.log2(2 * 10 ** digits));
  }

  private widthAt(value: number): number {
    let width = this.finestWidth;
    while (value >= width * this.finestCount) width *= 2;
    return width;
  }

  add(value: number, times = 1): void {
    if (value > this.highest) return void (this.exceeds += times);
    const lowest = value - (value % this.widthAt(value));
    this.counts.set(lowest, (this.counts.get(lowest) ?? 0) + times);
    this.count += times;
  }

  merge(other: Buckets): void {
    this.exceeds += other.exceeds;
    for (const [lowest, count] of other.inOrder()) this.add(lowest, count);
  }

  clear(): void {
    this.counts.clear();
    this.count = this.exceeds = 0;
  }

  private inOrder(): Bucket[] {
    return [...this.counts].sort(([left], [right]) => left - right);
  }

  /** Each value counts as the middle of its bucket. */
  average(term: (value: number) => number): number {
    const middleOf = (lowest: number): number => lowest + Math.floor(this.widthAt(lowest) / 2);
    return this.inOrder().reduce((sum, [lowest, count]) => sum + term(middleOf(lowest)) * count, 0) / this.count;
  }

  /** The bounds of the bucket that the value of this rank is in. */
  lowestAt(rank: number): number {
    let seen = 0;
    return this.inOrder().find(([, count]) => (seen += count) >= rank)?.[0] ?? 0;
  }

  highestAt(rank: number): number {
    const lowest = this.lowestAt(rank);
    return this.count === 0 ? 0 : lowest + this.widthAt(lowest) - 1;
  }
}
