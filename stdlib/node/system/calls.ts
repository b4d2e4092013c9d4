// Operations on files, which mean the same on every system, and the errors that the library tells apart.
import { awaitWork } from "../../host/loop/io.ts";

/**
 * In the order that runtime/io/files.c has. Each fails with a negated errno, and gives 0 unless it says otherwise.
 * A position of -1 is the file's own, and so is a user or a group of -1. Times are seconds since 1970.
 */
export enum Call {
  /** `fd, bytes, position`; gives a count. */
  Read,
  Write,
  /** `path, flags, mode`; gives a descriptor, which no child inherits. */
  Open,
  Close,
  /** `path, record` or `fd, record`; fills a Float64Array in the order of Status. */
  Stat,
  LinkStat,
  OpenStat,
  /** `path, record`; fills a BigUint64Array in the order of the fields of `StatFs`. */
  VolumeStat,
  /** `path, mode`. */
  Access,
  /** `path`; gives bytes. Each entry is its FileType, its name and a zero. */
  ListDirectory,
  /** `path, mode`. */
  MakeDirectory,
  /** `prefix`; gives the bytes of the path. */
  MakeTemporaryDirectory,
  RemoveDirectory,
  Unlink,
  /** `from, to`. */
  Rename,
  Link,
  Symlink,
  /** `path`; gives bytes. */
  ReadLink,
  RealPath,
  /** `path, mode` or `fd, mode`. */
  ChangeMode,
  ChangeOpenMode,
  /** `path, user, group` or `fd, user, group`. */
  ChangeOwner,
  ChangeLinkOwner,
  ChangeOpenOwner,
  /** `path, accessed, modified` or `fd, accessed, modified`. */
  ChangeTimes,
  ChangeLinkTimes,
  ChangeOpenTimes,
  /** `fd, size`. */
  Truncate,
  Sync,
  SyncData,
  /** `source, target`, both descriptors. A clone shares the blocks of its source, where the volume can. */
  CopyContents,
  CloneContents,
}

export const Errno = {
  Aborted: $errorNumber("ECONNABORTED"),
  Access: $errorNumber("EACCES"),
  AddressInUse: $errorNumber("EADDRINUSE"),
  Again: $errorNumber("EAGAIN"),
  BadDescriptor: $errorNumber("EBADF"),
  BrokenPipe: $errorNumber("EPIPE"),
  Canceled: $errorNumber("ECANCELED"),
  Protocol: $errorNumber("EPROTO"),
  Exists: $errorNumber("EEXIST"),
  InProgress: $errorNumber("EINPROGRESS"),
  Invalid: $errorNumber("EINVAL"),
  IsDirectory: $errorNumber("EISDIR"),
  Loop: $errorNumber("ELOOP"),
  NoBuffers: $errorNumber("ENOBUFS"),
  NoEntry: $errorNumber("ENOENT"),
  NoProcess: $errorNumber("ESRCH"),
  NotDirectory: $errorNumber("ENOTDIR"),
  NotEmpty: $errorNumber("ENOTEMPTY"),
  TimedOut: $errorNumber("ETIMEDOUT"),
  TooManyFiles: $errorNumber("EMFILE"),
  TooManyInSystem: $errorNumber("ENFILE"),
} as const;

export type FileRequest = readonly [Call, ...(number | string | ArrayBufferView)[]];
export type FileResult = int | ArrayBuffer;

/** Makes the call on a worker thread. */
export function callLater(request: FileRequest, callback: (result: FileResult) => void): void {
  awaitWork($startFileCall(request), (work) => callback($finishFileCall(work as int, request) as FileResult));
}

export function closeDescriptor(fd: int): void {
  $closeDescriptor(fd);
}

export function setNonBlocking(fd: int): void {
  $setBlocking(fd, false);
}
