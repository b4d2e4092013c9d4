// The module's descriptors, each with its rights.
import { constants } from "../fs/constants.ts";
import { realpathSync } from "../fs/realpath.ts";
import { fstatSync, openSync } from "../fs/sync.ts";
import { FileType } from "../fs/stats.ts";
import { fail } from "./errno.ts";

/** By the positions of their bits. */
export enum Right {
  DataSync,
  Read,
  Seek,
  SetFlags,
  Sync,
  Tell,
  Write,
  Advise,
  Allocate,
  CreateDirectory,
  CreateFile,
  LinkSource,
  LinkTarget,
  Open,
  ReadDirectory,
  ReadLink,
  RenameSource,
  RenameTarget,
  GetPathStatus,
  SetPathSize,
  SetPathTimes,
  GetStatus,
  SetSize,
  SetTimes,
  Symlink,
  RemoveDirectory,
  Unlink,
  Poll,
}

export enum WasiFileType {
  Unknown,
  BlockDevice,
  CharacterDevice,
  Directory,
  File,
  StreamSocket = 6,
  Link,
}

const WASI_TYPES = new Map([
  [FileType.BlockDevice, WasiFileType.BlockDevice],
  [FileType.CharacterDevice, WasiFileType.CharacterDevice],
  [FileType.Directory, WasiFileType.Directory],
  [FileType.File, WasiFileType.File],
  [FileType.Socket, WasiFileType.StreamSocket],
  [FileType.Fifo, WasiFileType.StreamSocket],
  [FileType.Link, WasiFileType.Link],
]);
const ALL_RIGHTS = 2 ** 30 - 1;

export const bit = (right: Right): int => 1 << right;
export const toRights = (bits: bigint): int => Number(bits & BigInt(ALL_RIGHTS));
export const typeOfMode = (mode: unknown): WasiFileType => WASI_TYPES.get(Number(mode) >> 12) ?? WasiFileType.Unknown;

export interface Descriptor {
  readonly fd: int;
  readonly type: WasiFileType;
  rights: int;
  inheritedRights: int;
  flags: int;
  /** Null where the system keeps it: for a standard stream, or what cannot seek. */
  position: number | null;
  /** The real path; and that of the folder that was offered to the module, which no path may leave. */
  readonly path: string;
  readonly root: string;
  /** What the module knows an offered folder as. */
  readonly offeredAs?: string;
}

export function describe(fd: int, path: string, root: string): Descriptor {
  const type = typeOfMode(fstatSync(fd)!.mode);
  const position = type === WasiFileType.File && path ? 0 : null;
  // A character device that cannot seek is what the module's C library takes for a terminal.
  const rights = position === null ? ALL_RIGHTS & ~bit(Right.Seek) & ~bit(Right.Tell) : ALL_RIGHTS;
  return { fd, type, rights, inheritedRights: ALL_RIGHTS, flags: 0, position, path, root };
}

export class Descriptors {
  readonly #table: (Descriptor | undefined)[];

  constructor(standard: readonly int[], folders: object) {
    this.#table = standard.map((fd) => describe(fd, "", ""));
    for (const [offeredAs, given] of Object.entries(folders)) {
      const path = realpathSync(`${given}`) as string;
      this.add({ ...describe(openSync(path, constants.O_DIRECTORY) as int, path, path), offeredAs });
    }
  }

  get(number: int, ...needed: Right[]): Descriptor {
    const descriptor = this.#table[number] ?? fail("EBADF");
    return needed.every((right) => descriptor.rights & bit(right)) ? descriptor : fail("ENOTCAPABLE");
  }

  add(descriptor: Descriptor): int {
    const free = this.#table.indexOf(undefined);
    return this.set(free < 0 ? this.#table.length : free, descriptor);
  }

  set(number: int, descriptor: Descriptor | undefined): int {
    this.#table[number] = descriptor;
    return number;
  }
}
