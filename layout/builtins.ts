// The states of built-in objects that both the library and the runtime work on.

export enum PromiseState {
  Pending,
  Fulfilled,
  Rejected,
  /** Rejected, and nothing has reacted to it. */
  Unhandled,
  /** The same, and the host has been told. */
  Reported,
}

/** What an iterator over an array, a Map or a Set gives. */
export enum Yields {
  Keys,
  Values,
  Entries,
}

/** The parts of a date, in the order of its constructor's arguments. Months count from 0. */
export enum DateField {
  Year,
  Month,
  Day,
  Hours,
  Minutes,
  Seconds,
  Milliseconds,
  Weekday,
}
