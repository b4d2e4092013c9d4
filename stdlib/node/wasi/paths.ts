// WASI's calls on paths. As under Node, keeping a module inside its folders guards against mistakes and is no sandbox:
// another process can change a link between the check and the use.
import { Buffer } from "../buffer/buffer.ts";
import { constants } from "../fs/constants.ts";
import {
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
} from "../fs/sync.ts";
import { dirname } from "../path/functions.ts";
import {
  bit,
  type Descriptor,
  type Descriptors,
  describe,
  Right,
  toRights,
  typeOfMode,
  WasiFileType,
} from "./descriptors.ts";
import { fail } from "./errno.ts";
import type { Guest, SystemCalls } from "./guest.ts";
import { BIG, chooseTimes, writeStatus } from "./status.ts";

const MAX_LINKS = 32;
const {
  O_CREAT,
  O_DIRECTORY,
  O_EXCL,
  O_TRUNC,
  O_DSYNC,
  O_NONBLOCK,
  O_SYNC,
  O_APPEND,
  O_NOFOLLOW,
  O_RDONLY,
  O_WRONLY,
  O_RDWR,
} = constants;
/** By the positions of WASI's bits. */
const OPEN_FLAGS = [O_CREAT, O_DIRECTORY, O_EXCL, O_TRUNC];
const DESCRIPTOR_FLAGS = [O_APPEND, O_DSYNC, O_NONBLOCK, O_SYNC, O_SYNC];
const WRITING = bit(Right.Write) | bit(Right.Allocate) | bit(Right.SetSize);

const translate = (bits: int, flags: int[]): int =>
  flags.reduce((all, flag, index) => ((bits >> index) & 1 ? all | flag : all), 0);

function typeAt(path: string): WasiFileType | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats && typeOfMode(stats.mode);
}

/** A step at a time, so that neither `..` nor a link leads out of the root. */
function resolveWithin({ path: start, root, type }: Descriptor, text: string, followsLast: boolean): string {
  if (type !== WasiFileType.Directory) fail("ENOTDIR");
  const stepsOf = (path: string): string[] => (path.startsWith("/") ? fail("ENOTCAPABLE") : path.split("/"));
  const steps = stepsOf(text);
  let [path, links] = [start, 0];
  for (let step; (step = steps.shift()) !== undefined;) {
    if (step === "..") path = path === root ? fail("ENOTCAPABLE") : dirname(path);
    if (step === ".." || step === "." || step === "") continue;
    const next = `${path === "/" ? "" : path}/${step}`;
    if ((steps.length === 0 && !followsLast) || typeAt(next) !== WasiFileType.Link) path = next;
    else if (++links > MAX_LINKS) fail("ELOOP");
    else steps.unshift(...stepsOf(readlinkSync(next) as string));
  }
  return text.endsWith("/") ? `${path}/` : path;
}

export function pathCalls(guest: Guest, descriptors: Descriptors): SystemCalls {
  const pathOf = (number: int, right: Right, address: int, length: int, lookup = 0): string =>
    resolveWithin(descriptors.get(number, right), guest.text(address, length), (lookup & 1) !== 0);
  return {
    path_open(
      number: int,
      lookup: int,
      address: int,
      length: int,
      how: int,
      own: bigint,
      inherited: bigint,
      flags: int,
      result: int,
    ): void {
      const folder = descriptors.get(
        number,
        ...(how & 1 ? [Right.CreateFile] : []),
        ...(how & 8 ? [Right.SetPathSize] : []),
      );
      const path = pathOf(number, Right.Open, address, length, lookup);
      const rights = toRights(own) & folder.inheritedRights;
      const writes = (rights & WRITING) !== 0 && (how & 2) === 0;
      const access = !writes ? O_RDONLY : rights & bit(Right.Read) ? O_RDWR : O_WRONLY;
      const fd = openSync(
        path,
        access | O_NOFOLLOW | translate(how, OPEN_FLAGS) | translate(flags, DESCRIPTOR_FLAGS),
        0o666,
      ) as int;
      const opened = describe(fd, path.replace(/(?<=.)\/$/, ""), folder.root);
      const inheritedRights = toRights(inherited) & folder.inheritedRights;
      guest.set32(result, descriptors.add({ ...opened, rights: rights & opened.rights, inheritedRights, flags }));
    },
    path_create_directory: (number: int, address: int, length: int) =>
      mkdirSync(pathOf(number, Right.CreateDirectory, address, length)),
    path_remove_directory: (number: int, address: int, length: int) =>
      rmdirSync(pathOf(number, Right.RemoveDirectory, address, length)),
    path_unlink_file: (number: int, address: int, length: int) =>
      unlinkSync(pathOf(number, Right.Unlink, address, length)),
    path_filestat_get: (number: int, lookup: int, address: int, length: int, result: int) =>
      writeStatus(guest, result, lstatSync(pathOf(number, Right.GetPathStatus, address, length, lookup), BIG)),
    path_filestat_set_times(
      number: int,
      lookup: int,
      address: int,
      length: int,
      accessed: bigint,
      modified: bigint,
      flags: int,
    ): void {
      const path = pathOf(number, Right.SetPathTimes, address, length, lookup);
      lutimesSync(path, ...chooseTimes(lstatSync(path, BIG), accessed, modified, flags));
    },
    path_link: (from: int, lookup: int, old: int, oldLength: int, to: int, address: int, length: int) =>
      linkSync(pathOf(from, Right.LinkSource, old, oldLength, lookup), pathOf(to, Right.LinkTarget, address, length)),
    path_rename: (from: int, old: int, oldLength: int, to: int, address: int, length: int) =>
      renameSync(pathOf(from, Right.RenameSource, old, oldLength), pathOf(to, Right.RenameTarget, address, length)),
    path_symlink(target: int, targetLength: int, number: int, address: int, length: int): void {
      const text = guest.text(target, targetLength);
      symlinkSync(text.startsWith("/") ? fail("EPERM") : text, pathOf(number, Right.Symlink, address, length));
    },
    path_readlink(number: int, address: int, length: int, target: int, room: int, result: int): void {
      const text = Buffer.from(readlinkSync(pathOf(number, Right.ReadLink, address, length)) as string).subarray(
        0,
        room,
      );
      guest.bytes(target, room).set(text);
      guest.set32(result, text.length);
    },
  };
}
