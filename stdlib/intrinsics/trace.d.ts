// Stack traces and places in the source.

/** The innermost calls that the program's own code was in at some moment. */
interface StackTrace {
  readonly isStackTrace: true;
}

/** A call in one of the program's functions. */
interface SourcePosition {
  readonly isSourcePosition: true;
}

/** If `skipped` is a function of the program's, the trace starts outside its innermost call. */
declare function $captureTrace(limit: number, skipped: unknown): StackTrace;
/** Innermost first, with a position for each inlined call too. @allocates */
declare function $tracePositions(trace: StackTrace): SourcePosition[];

/** An async function calls this just before it awaits, so that traces can say where it waits. @mutates */
declare function $noteAwait(): void;
/** It is an `await` that leads to the calls before it. @pure */
declare function $positionIsAsync(position: SourcePosition): boolean;
/** @pure */
declare function $positionFunctionName(position: SourcePosition): string;
/** @pure */
declare function $positionCodeFlags(position: SourcePosition): int;
/** @allocates */
declare function $positionPath(position: SourcePosition): string;
/** The text of the whole file. @pure */
declare function $positionSource(position: SourcePosition): string;
/** @pure */
declare function $positionOffset(position: SourcePosition): int;
/** From 1. `ofFunction` asks where the function around the call starts. @allocates */
declare function $positionLine(position: SourcePosition, ofFunction: boolean): int;
/** @allocates */
declare function $positionColumn(position: SourcePosition, ofFunction: boolean): int;
