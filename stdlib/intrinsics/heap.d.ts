// The size of the heap, in bytes.

/** @mutates */
declare function $heapLimit(): number;
/** With the garbage that has not been collected yet. @mutates */
declare function $heapUsed(): number;
/** What it may grow to before it is next collected in full. @mutates */
declare function $heapAllowed(): number;
