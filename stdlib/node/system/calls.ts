// Linux's system calls. Each takes the kernel's own arguments, and fails with a negated errno.
import { awaitWork } from "../../host/loop/io.ts";

/** In the order of `calls`, in runtime/io/calls.c. */
export enum Call {
  Read,
  ReadAt,
  Write,
  WriteAt,
  Open,
  Close,
  Stat,
  StatFileSystem,
  Access,
  ReadDirectory,
  MakeDirectory,
  Unlink,
  Rename,
  Link,
  Symlink,
  ReadLink,
  ChangeMode,
  ChangeOpenMode,
  ChangeOwner,
  ChangeTimes,
  Truncate,
  Sync,
  SyncData,
  Random,
  NewNotifier,
  Notify,
  Socket,
  SocketPair,
  Bind,
  Listen,
  Accept,
  Connect,
  Shutdown,
  SetOption,
  GetOption,
  OwnAddress,
  PeerAddress,
  ControlFile,
  ControlDevice,
  Poll,
  OpenProcess,
  Wait,
  SystemName,
  Affinity,
  GetPriority,
  SetPriority,
}

export enum Errno {
  NoEntry = 2,
  NoProcess = 3,
  Again = 11,
  Access = 13,
  Exists = 17,
  NotDirectory = 20,
  IsDirectory = 21,
  Invalid = 22,
  TooManyInSystem = 23,
  TooManyFiles = 24,
  NotEmpty = 39,
  Loop = 40,
  AddressInUse = 98,
  Aborted = 103,
  NoBuffers = 105,
  TimedOut = 110,
  InProgress = 115,
  Canceled = 125,
}

export enum At {
  WorkingDirectory = -100,
  NoFollow = 0x100,
  RemoveDirectory = 0x200,
  EmptyPath = 0x1000,
}

/** The same for files, sockets and notifiers. */
export enum DescriptorFlag {
  NonBlocking = 0x800,
  CloseOnExec = 0x80000,
}

export type SystemRequest = readonly [Call, ...(int | string | ArrayBufferView)[]];

/** Makes the call on a worker thread. */
export function callLater(request: SystemRequest, callback: (result: int) => void): void {
  awaitWork($startSystemCall(request), (work) => callback($finishSystemCall(work as int, request)));
}

export function closeDescriptor(fd: int): void {
  $systemCall([Call.Close, fd]);
}

export function setNonBlocking(fd: int): void {
  const [getFlags, setFlags] = [3, 4];
  $systemCall([
    Call.ControlFile,
    fd,
    setFlags,
    $systemCall([Call.ControlFile, fd, getFlags]) | DescriptorFlag.NonBlocking,
  ]);
}
