// What the core library and Intl have in common.

/** Which fields of a date a method shows when the options name none. */
export enum Parts {
  Date = 1,
  Time = 2,
  Both = 3,
}
