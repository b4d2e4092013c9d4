// Standard output and standard error, as runtime/system/output.c describes them. Any other descriptor takes all that
// is written before the call returns. A call that can fail gives 0 or an errno.

/** As UTF-8. */
declare function $writeText(fd: int, text: string): int;
/** The first `count` bytes of the view, or all of them if that is negative. */
declare function $writeBytes(fd: int, view: object, count: int): int;
/** How many bytes are waiting for the reader to make room. @mutates */
declare function $outputBacklog(fd: int): int;
/** How many bytes there have been, with those. @mutates */
declare function $outputTotal(fd: int): number;
/** Writes as much of the backlog as there is room for. @mutates */
declare function $sendBacklog(fd: int): int;
/** From now on a write waits for the reader, and there is no backlog. @mutates */
declare function $makeOutputBlock(fd: int): void;
