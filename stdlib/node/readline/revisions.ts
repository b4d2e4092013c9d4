// What the line editor remembers of its edits: the states to undo and redo, and the texts that were cut.

const MAX_STATES = 2048;
const MAX_CUTS = 32;

export interface LineState {
  line: string;
  cursor: int;
}

export class Revisions {
  #earlier: LineState[] = [];
  #later: LineState[] = [];

  /** Call this before an edit. */
  record({ line, cursor }: LineState): void {
    if (this.#earlier.push({ line, cursor }) > MAX_STATES) this.#earlier.shift();
  }

  /** Changes `current` in place. */
  undo(current: LineState): void {
    move(current, this.#earlier, this.#later);
  }

  redo(current: LineState): void {
    move(current, this.#later, this.#earlier);
  }

  clear(): void {
    this.#earlier = [];
    this.#later = [];
  }
}

function move(current: LineState, from: LineState[], to: LineState[]): void {
  const state = from.pop();
  if (!state) return;
  to.push({ line: current.line, cursor: current.cursor });
  Object.assign(current, state);
}

/** The latest cut comes first. */
export class KillRing {
  readonly #cuts: string[] = [];
  #index = 0;

  get current(): string {
    return this.#cuts[this.#index] ?? "";
  }

  add(text: string): void {
    if (text === "" || text === this.#cuts[0]) return;
    if (this.#cuts.unshift(text) > MAX_CUTS) this.#cuts.pop();
    this.#index = 0;
  }

  rotate(): void {
    this.#index = (this.#index + 1) % (this.#cuts.length || 1);
  }
}
