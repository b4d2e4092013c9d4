// Where a build's time went, for `--timings`.

let isFirst = true;

export class Timings {
  private readonly stages = new Map<string, number>();
  /** The first build's start is the process's. */
  private last = isFirst ? 0 : performance.now();

  constructor() {
    isFirst = false;
  }

  /** Puts the time since the last call, or since the start, down to this stage. */
  finish(stage: string): void {
    const now = performance.now();
    this.stages.set(stage, (this.stages.get(stage) ?? 0) + now - this.last);
    this.last = now;
  }

  toString(): string {
    const row = ([stage, milliseconds]: [string, number]): string =>
      `${stage.padEnd(12)}${milliseconds.toFixed(0).padStart(8)} ms\n`;
    const total = [...this.stages.values()].reduce((sum, each) => sum + each, 0);
    return [...this.stages, ["total", total] as [string, number]].map(row).join("");
  }
}
