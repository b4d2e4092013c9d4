// Stats and Dirent.
import type { Buffer } from "../buffer/buffer.ts";

/** The top four bits of a mode, which a directory entry has too. */
export enum FileType {
  Unknown = 0,
  Fifo = 1,
  CharacterDevice = 2,
  Directory = 4,
  BlockDevice = 6,
  File = 8,
  Link = 10,
  Socket = 12,
}

/** The figures that `Call.Stat` gives. Each time is seconds and then nanoseconds. */
export enum Status {
  Device,
  Mode,
  Links,
  User,
  Group,
  SpecialDevice,
  BlockSize,
  InodeHigh,
  InodeLow,
  Size,
  Blocks,
  AccessTime,
  ModifyTime = AccessTime + 2,
  ChangeTime = ModifyTime + 2,
  BirthTime = ChangeTime + 2,
  Count = BirthTime + 2,
}

export const fileType = Symbol("fileType");

abstract class Typed {
  abstract [fileType](): FileType;

  isFile(): boolean {
    return this[fileType]() === FileType.File;
  }
  isDirectory(): boolean {
    return this[fileType]() === FileType.Directory;
  }
  isSymbolicLink(): boolean {
    return this[fileType]() === FileType.Link;
  }
  isBlockDevice(): boolean {
    return this[fileType]() === FileType.BlockDevice;
  }
  isCharacterDevice(): boolean {
    return this[fileType]() === FileType.CharacterDevice;
  }
  isFIFO(): boolean {
    return this[fileType]() === FileType.Fifo;
  }
  isSocket(): boolean {
    return this[fileType]() === FileType.Socket;
  }
}

/** By the UV_DIRENT constants, which a Dirent shows when it is printed. */
const DIRENT_TYPES = [
  FileType.Unknown,
  FileType.File,
  FileType.Directory,
  FileType.Link,
  FileType.Fifo,
  FileType.Socket,
  FileType.CharacterDevice,
  FileType.BlockDevice,
];
const direntType = Symbol("type");

export class Dirent extends Typed {
  name: string | Buffer;
  parentPath: string;
  [direntType]: int;

  constructor(name: string | Buffer, type: FileType, parentPath: string) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    this[direntType] = Math.max(0, DIRENT_TYPES.indexOf(type));
  }

  [fileType](): FileType {
    return DIRENT_TYPES[this[direntType]];
  }
}

function millisecondsAt(record: Float64Array, index: int): number {
  return record[index] * 1000 + record[index + 1] / 1e6;
}

function nanosecondsAt(record: Float64Array, index: int): bigint {
  return BigInt(record[index]) * 1_000_000_000n + BigInt(record[index + 1]);
}

const TIMES = {
  atime: Status.AccessTime,
  mtime: Status.ModifyTime,
  ctime: Status.ChangeTime,
  birthtime: Status.BirthTime,
};

export class Stats extends Typed {
  dev: number;
  mode: int;
  nlink: int;
  uid: int;
  gid: int;
  rdev: number;
  blksize: int;
  ino: number;
  size: number;
  blocks: number;
  atimeMs: number;
  mtimeMs: number;
  ctimeMs: number;
  birthtimeMs: number;

  constructor(record: Float64Array = new Float64Array(Status.Count)) {
    super();
    this.dev = record[Status.Device];
    this.mode = record[Status.Mode];
    this.nlink = record[Status.Links];
    this.uid = record[Status.User];
    this.gid = record[Status.Group];
    this.rdev = record[Status.SpecialDevice];
    this.blksize = record[Status.BlockSize];
    this.ino = record[Status.InodeHigh] * 2 ** 32 + record[Status.InodeLow];
    this.size = record[Status.Size];
    this.blocks = record[Status.Blocks];
    this.atimeMs = millisecondsAt(record, Status.AccessTime);
    this.mtimeMs = millisecondsAt(record, Status.ModifyTime);
    this.ctimeMs = millisecondsAt(record, Status.ChangeTime);
    this.birthtimeMs = millisecondsAt(record, Status.BirthTime);
  }

  [fileType](): FileType {
    return Number(this.mode) >> 12;
  }
}

// The dates are made on first use.
for (const name of Object.keys(TIMES)) {
  Object.defineProperty(Stats.prototype, name, {
    enumerable: true,
    configurable: true,
    get(this: Indexable): Date {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(this: Indexable, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** Every figure is a bigint. */
export class BigIntStats extends Stats {
  constructor(record: Float64Array) {
    super(record);
    const figures = this as unknown as Record<string, number | bigint>;
    for (const name of Object.keys(this)) figures[name] = BigInt(Math.floor(figures[name] as number));
    figures.ino = (BigInt(record[Status.InodeHigh]) << 32n) | BigInt(record[Status.InodeLow]);
    for (const [name, offset] of Object.entries(TIMES)) figures[`${name}Ns`] = nanosecondsAt(record, offset);
  }
}
