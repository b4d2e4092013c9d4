// The size of the heap, in bytes.

/** @mutates */
declare function $heapLimit(): number;
/** With the garbage that has not been collected yet. @mutates */
declare function $heapUsed(): number;
/** What it may grow to before it is next collected in full. @mutates */
declare function $heapAllowed(): number;

/** Starts or stops the record of the collector's pauses, and empties it. @mutates */
declare function $keepPauses(keeps: boolean): void;
/** Each pause gives its kind, then its end and its length in nanoseconds. 0 stands for a kind if there is no more. @mutates */
declare function $nextPauseFigure(): number;
