// Stats, StatFs and Dirent.
import type { Buffer } from "../buffer/buffer.ts";
import { plainError } from "../internal/errors.ts";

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

  /** `type` is one of the UV_DIRENT constants. */
  constructor(name: string | Buffer, type: int, parentPath: string) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    this[direntType] = type;
  }

  [fileType](): FileType {
    return DIRENT_TYPES[this[direntType]];
  }
}

export function newDirent(name: string | Buffer, type: FileType, parentPath: string): Dirent {
  return new Dirent(name, Math.max(0, DIRENT_TYPES.indexOf(type)), parentPath);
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

abstract class Figures<Figure> extends Typed {
  dev: Figure;
  mode: Figure;
  nlink: Figure;
  uid: Figure;
  gid: Figure;
  rdev: Figure;
  blksize: Figure;
  ino: Figure;
  size: Figure;
  blocks: Figure;
  atimeMs: Figure;
  mtimeMs: Figure;
  ctimeMs: Figure;
  birthtimeMs: Figure;
  declare atime: Date;
  declare mtime: Date;

  constructor(figures: Figure[]) {
    super();
    this.dev = figures[0];
    this.mode = figures[1];
    this.nlink = figures[2];
    this.uid = figures[3];
    this.gid = figures[4];
    this.rdev = figures[5];
    this.blksize = figures[6];
    this.ino = figures[7];
    this.size = figures[8];
    this.blocks = figures[9];
    this.atimeMs = figures[10];
    this.mtimeMs = figures[11];
    this.ctimeMs = figures[12];
    this.birthtimeMs = figures[13];
  }

  [fileType](): FileType {
    return (Number(this.mode) >> 12) & 15;
  }
}

// The dates are made on first use.
for (const name of Object.keys(TIMES)) {
  Object.defineProperty(Figures.prototype, name, {
    enumerable: true,
    configurable: true,
    get(this: Indexable): Date {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(this: Indexable, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
  Object.defineProperty(Figures.prototype, `${name}Instant`, {
    configurable: true,
    get(): never {
      throw plainError("ERR_NO_TEMPORAL", "Temporal is not supported in this environment");
    },
  });
}

export class Stats extends Figures<number> {
  constructor(...figures: number[]) {
    super(figures);
  }
}

function figuresOf(record: Float64Array): number[] {
  return [
    record[Status.Device],
    record[Status.Mode],
    record[Status.Links],
    record[Status.User],
    record[Status.Group],
    record[Status.SpecialDevice],
    record[Status.BlockSize],
    record[Status.InodeHigh] * 2 ** 32 + record[Status.InodeLow],
    record[Status.Size],
    record[Status.Blocks],
    millisecondsAt(record, Status.AccessTime),
    millisecondsAt(record, Status.ModifyTime),
    millisecondsAt(record, Status.ChangeTime),
    millisecondsAt(record, Status.BirthTime),
  ];
}

class BigIntStats extends Figures<bigint> {
  constructor(record: Float64Array) {
    super(figuresOf(record).map((figure) => BigInt(Math.floor(figure))));
    this.ino = (BigInt(record[Status.InodeHigh]) << 32n) | BigInt(record[Status.InodeLow]);
    for (const [name, index] of Object.entries(TIMES)) {
      const nanoseconds = nanosecondsAt(record, index);
      Object.assign(this, { [`${name}Ms`]: nanoseconds / 1_000_000n, [`${name}Ns`]: nanoseconds });
    }
  }
}

/** The library reads the figures only of those that it asked for as numbers. */
export function toStats(record: Float64Array, bigint: boolean | undefined): Stats {
  return bigint ? (new BigIntStats(record) as unknown as Stats) : new Stats(...figuresOf(record));
}

export class StatFs {
  constructor([type, bsize, frsize, blocks, bfree, bavail, files, ffree]: (number | bigint)[]) {
    Object.assign(this, { type, bsize, frsize, blocks, bfree, bavail, files, ffree });
  }
}
