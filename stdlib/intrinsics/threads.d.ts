// Threads and what they share. A thread, a port or a waiter is the address of its record; see runtime/threads.

/** A descriptor that is readable while this thread has ready ports or woken waiters, or a negated errno. @mutates */
declare function $openBell(): int;
/** Must come before those are looked at. @mutates */
declare function $silenceBell(bell: int): void;

/** A child of this one, which has yet to start. @mutates */
declare function $newThread(): int;
/** With 0, that of this thread. @mutates */
declare function $threadId(thread: int): int;
/** The thread gets the port. A limit of 0 is the usual one. Gives a process id, or a negated errno. @mutates */
declare function $startThread(thread: int, port: int, maxHeapKilobytes: int, stackBytes: int): int;
/** In the new process, with the first two numbers in its variable INGOT_THREAD. The third is its port. @mutates */
declare function $joinThreads(descriptor: int, id: int): void;
/** Must come before its process is killed. @mutates */
declare function $stopThread(thread: int): void;
/** Of a dead thread: its exit code, or the fatal error that ended it, or undefined if it was killed. @mutates */
declare function $threadEnding(thread: int): int | string | undefined;
/** Releases all that a dead thread had, and closes its ports. @mutates */
declare function $forgetThread(thread: int): void;

/** Makes two ports, each the other's peer, and gives one. @mutates */
declare function $openPorts(): int;
/** A port that posts to all others of that name which listen. @mutates */
declare function $openBroadcaster(name: Uint8Array, listens: boolean): int;
/** 0 if it has closed. @mutates */
declare function $peerPort(port: int): int;
/** @mutates */
declare function $closePort(port: int): void;
/** The ports among the attachments leave this thread. With port 0 the message is lost. @mutates */
declare function $postMessage(port: int, bytes: Uint8Array, attachments: readonly (int | object)[]): void;
/** -1 if there is none and the peer has closed. @mutates */
declare function $countMessages(port: int): int;
/** There must be one. Appends its attachments, of which the shared buffers get `proto`. */
declare function $takeMessage(port: int, attachments: (int | object)[], proto: object): Uint8Array;
/** A port becomes ready by itself when a message comes, or when its peer closes. @mutates */
declare function $markPortReady(port: int): void;
/** @mutates */
declare function $countReadyPorts(): int;
/** 0 if there is none. @mutates */
declare function $takeReadyPort(): int;

/** As `$newArrayBuffer`. @mutates */
declare function $newSharedBuffer(proto: object, byteLength: int, maxByteLength: int): object;
/** Within the buffer's maximum. False if it is longer already. @mutates */
declare function $growSharedBuffer(buffer: object, byteLength: int): boolean;
/** Another buffer for the same memory, with the same prototype. @mutates */
declare function $aliasSharedBuffer(buffer: object): object;
/** Whether two shared buffers stand for the same memory. @reads */
declare function $shareBytes(left: object, right: object): boolean;
/** Gives the element as it was. The operands are numbers or BigInts, as the view needs. */
declare function $operateAtomically(
  view: object,
  index: int,
  operation: int,
  operand: unknown,
  expected: unknown,
): unknown;

/** Gives 0, with nothing done, unless the element is as expected. */
declare function $addWaiter(view: object, index: int, expected: unknown, blocks: boolean): int;
/** Until it is notified, or the time is up. */
declare function $blockWaiter(waiter: int, milliseconds: number): void;
/** Gives whether it was notified. */
declare function $removeWaiter(waiter: int): boolean;
/** The first of this thread's that has been notified and not removed, or 0. @mutates */
declare function $firstWokenWaiter(): int;
/** Gives how many there were. */
declare function $notifyWaiters(view: object, index: int, most: number): int;
