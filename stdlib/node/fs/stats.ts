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

/** Offsets in the kernel's `struct statx`. */
export enum Statx {
  BlockSize = 4,
  Links = 16,
  User = 20,
  Group = 24,
  Mode = 28,
  Inode = 32,
  Size = 40,
  Blocks = 48,
  AccessTime = 64,
  BirthTime = 80,
  ChangeTime = 96,
  ModifyTime = 112,
  SpecialDevice = 128,
  Device = 136,
  Bytes = 256,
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

function int64At(record: DataView, offset: int): number {
  return record.getInt32(offset + 4, true) * 2 ** 32 + record.getUint32(offset, true);
}

function millisecondsAt(record: DataView, offset: int): number {
  return int64At(record, offset) * 1000 + record.getUint32(offset + 8, true) / 1e6;
}

function nanosecondsAt(record: DataView, offset: int): bigint {
  return record.getBigInt64(offset, true) * 1_000_000_000n + BigInt(record.getUint32(offset + 8, true));
}

/** As `makedev` combines the major and minor numbers. */
function deviceAt(record: DataView, offset: int): number {
  const minor = record.getUint32(offset + 4, true);
  return (minor >>> 8) * 2 ** 20 + record.getUint32(offset, true) * 256 + (minor & 0xff);
}

const TIMES = { atime: Statx.AccessTime, mtime: Statx.ModifyTime, ctime: Statx.ChangeTime, birthtime: Statx.BirthTime };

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

  constructor(record: DataView = new DataView(new ArrayBuffer(Statx.Bytes))) {
    super();
    this.dev = deviceAt(record, Statx.Device);
    this.mode = record.getUint16(Statx.Mode, true);
    this.nlink = record.getUint32(Statx.Links, true);
    this.uid = record.getUint32(Statx.User, true);
    this.gid = record.getUint32(Statx.Group, true);
    this.rdev = deviceAt(record, Statx.SpecialDevice);
    this.blksize = record.getUint32(Statx.BlockSize, true);
    this.ino = int64At(record, Statx.Inode);
    this.size = int64At(record, Statx.Size);
    this.blocks = int64At(record, Statx.Blocks);
    this.atimeMs = millisecondsAt(record, Statx.AccessTime);
    this.mtimeMs = millisecondsAt(record, Statx.ModifyTime);
    this.ctimeMs = millisecondsAt(record, Statx.ChangeTime);
    this.birthtimeMs = millisecondsAt(record, Statx.BirthTime);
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
  constructor(record: DataView) {
    super(record);
    const figures = this as unknown as Record<string, number | bigint>;
    for (const name of Object.keys(this)) figures[name] = BigInt(Math.floor(figures[name] as number));
    figures.ino = record.getBigUint64(Statx.Inode, true);
    for (const [name, offset] of Object.entries(TIMES)) figures[`${name}Ns`] = nanosecondsAt(record, offset);
  }
}
