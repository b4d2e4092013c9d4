// The matching program of a regular expression: 32-bit words that stdlib/es/regexp writes and
// runtime/text/regexp runs.
//
// A `set` is an index into the program's character sets, and a `target` an index into its words. Capture n
// is in registers 2n and 2n + 1, which hold -1 while it is unset. A `guard` is a bitmap of what may come next.

/** The bits of a guard past those of the ASCII characters, and how many words it takes. */
export enum RegExpGuard {
  NonAscii = 128,
  End = 129,
  Words = 5,
}

/** The words that a program starts with. */
export enum RegExpHeader {
  CaptureCount,
  RegisterCount,
  /** In code units. */
  MinLength,
  /** 1 if a match can start only where the search does. */
  Anchored,
  /** 1 if the text is read as code points. */
  Unicode,
  /** The code unit that every match starts with, or -1. */
  FirstUnit,
  FirstGuard,
  Size = 11,
}

/** Each is followed by the operands in its comment. */
export enum RegExpOp {
  Match,
  /** unit */
  Unit,
  /** count, units… */
  Text,
  /** set */
  Set,
  /** set */
  SetBackward,
  /** set, expected: tests the next character, and stays in place. */
  Peek,
  /** set, min, max, leads, guard: takes all it can, then gives back to where the guard holds. */
  Run,
  /** The same, for a run that nothing could gain from giving back. */
  RunPossessive,
  /** The same, taking as little as it can. */
  RunLazy,
  /** target, guard, the target's guard: goes on, and tries the target if that fails. */
  Fork,
  /** target */
  Jump,
  /** register: stores the position. */
  Mark,
  /** register: the same, undone by backtracking. */
  Save,
  /** from, to: sets those registers to -1. */
  Clear,
  /** counter, min, max, body, exit: jumps if the loop must or must not repeat. A counter holds the count less 1. */
  Count,
  /** counter */
  Increment,
  /** register, counter, min: fails an optional iteration that is still at the saved position. */
  RequireProgress,
  TextStart,
  TextEnd,
  LineStart,
  LineEnd,
  /** set, expected */
  WordBoundary,
  /** capture, ignoresCase, backward */
  BackReference,
  /** register: keeps the depth of the stack there, and the position in the next. */
  LookStart,
  /** register: returns to the position, and drops the choices made since LookStart. */
  LookAccept,
  /** register: undoes all since LookStart, and fails. */
  LookReject,
}

/** What backtracking does when it comes to a frame. */
export enum RegExpFrame {
  /** Sets register `at` to `position`. */
  Restore,
  /** Goes on at word `at`. */
  Resume,
  /** Shortens the run at word `at`, down to position `limit`. */
  GiveBack,
  /** Lengthens the lazy run at word `at`, by at most `limit` characters. */
  TakeMore,
}
