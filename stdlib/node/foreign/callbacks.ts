// Functions that a library calls back. It does so only during a call into it, so the subject of that call is theirs too.

export class CallbackScope<Subject> {
  #running: Subject | undefined = undefined;
  readonly #onThrow: (subject: Subject, error: unknown) => void;

  /** An exception cannot unwind the library's frames, so `onThrow` gets it. */
  constructor(onThrow: (subject: Subject, error: unknown) => void) {
    this.#onThrow = onThrow;
  }

  /** Gives the subject before, which is to be entered again after the call. */
  enter(subject: Subject | undefined): Subject | undefined {
    const outer = this.#running;
    this.#running = subject;
    return outer;
  }

  /** Gives the address of a C function that calls `action`. It gives `failure` if that throws, or there is no subject. */
  callback(failure: int, action: (subject: Subject, ...words: int[]) => int | void): () => int {
    let address = 0;
    const guarded = (...words: int[]): int => {
      const subject = this.#running;
      if (subject === undefined) return failure;
      try {
        return action(subject, ...words) ?? 0;
      } catch (error) {
        this.#onThrow(subject, error);
        return failure;
      }
    };
    return () => (address ||= $foreignCallback(guarded));
  }
}
