// WASI's calls on descriptors.
import { Buffer } from "../buffer/buffer.ts";
import {
  closeSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  futimesSync,
  lstatSync,
  readdirSync,
  readvSync,
  writevSync,
} from "../fs/sync.ts";
import { type Descriptor, type Descriptors, Right, toRights, typeOfMode } from "./descriptors.ts";
import { fail } from "./errno.ts";
import type { Guest, SystemCalls } from "./guest.ts";
import { BIG, type BigStats, chooseTimes, writeStatus } from "./status.ts";

export const APPENDS = 1;
const ENTRY_HEAD_BYTES = 24;
const LAST_ADVICE = 5;

const sizeOf = ({ fd }: Descriptor): number => fstatSync(fd)!.size as number;

/** The standard streams are the whole program's. */
function close({ fd, path }: Descriptor): void {
  if (path) closeSync(fd);
}

/** The last entry may be cut short, which tells the module that there are more. */
function listEntries({ path }: Descriptor, target: Uint8Array, first: number): int {
  const names = readdirSync(path) as string[];
  let used = 0;
  for (let index = first; index < names.length && used < target.length; index++) {
    const { ino, mode } = lstatSync(`${path}/${names[index]}`, BIG) as unknown as BigStats;
    const name = Buffer.from(names[index]);
    const entry = new Uint8Array(ENTRY_HEAD_BYTES + name.length);
    const head = new DataView(entry.buffer);
    head.setBigUint64(0, BigInt(index + 1), true);
    head.setBigUint64(8, ino, true);
    head.setUint32(16, name.length, true);
    head.setUint8(20, typeOfMode(mode));
    entry.set(name, ENTRY_HEAD_BYTES);
    target.set(entry.subarray(0, target.length - used), used);
    used += entry.length;
  }
  return Math.min(used, target.length);
}

export function fileCalls(guest: Guest, descriptors: Descriptors): SystemCalls {
  const transfer = (
    move: typeof readvSync,
    fd: int,
    list: int,
    count: int,
    position: number | null,
    result: int,
  ): int => {
    const moved = count === 0 ? 0 : (move(fd, guest.vectors(list, count), position) as int);
    guest.set32(result, moved);
    return moved;
  };
  const offeredName = (number: int): Uint8Array => Buffer.from(descriptors.get(number).offeredAs ?? fail("EINVAL"));
  const refuseSocket = (number: int): void => void (descriptors.get(number), fail("ENOTSOCK"));
  return {
    fd_read(number: int, list: int, count: int, result: int): void {
      const file = descriptors.get(number, Right.Read);
      const moved = transfer(readvSync, file.fd, list, count, file.position, result);
      if (file.position !== null) file.position += moved;
    },
    fd_write(number: int, list: int, count: int, result: int): void {
      const file = descriptors.get(number, Right.Write);
      if (file.position !== null && file.flags & APPENDS) file.position = sizeOf(file);
      const moved = transfer(writevSync, file.fd, list, count, file.position, result);
      if (file.position !== null) file.position += moved;
    },
    fd_pread: (number: int, list: int, count: int, position: bigint, result: int) =>
      transfer(readvSync, descriptors.get(number, Right.Read, Right.Seek).fd, list, count, Number(position), result),
    fd_pwrite: (number: int, list: int, count: int, position: bigint, result: int) =>
      transfer(writevSync, descriptors.get(number, Right.Write, Right.Seek).fd, list, count, Number(position), result),
    fd_seek(number: int, distance: bigint, whence: int, result: int): void {
      const file = descriptors.get(number, Right.Seek);
      const position = [0, file.position!, whence === 2 ? sizeOf(file) : 0][whence] + Number(distance);
      guest.set64(result, (file.position = position >= 0 ? position : fail("EINVAL")));
    },
    fd_tell: (number: int, result: int) => guest.set64(result, descriptors.get(number, Right.Tell).position!),
    fd_close(number: int): void {
      close(descriptors.get(number));
      descriptors.set(number, undefined);
    },
    fd_renumber(from: int, to: int): void {
      const [moved, replaced] = [descriptors.get(from), descriptors.get(to)];
      if (from !== to) close(replaced);
      descriptors.set(from, undefined);
      descriptors.set(to, moved);
    },
    fd_sync: (number: int) => fsyncSync(descriptors.get(number, Right.Sync).fd),
    fd_datasync: (number: int) => fdatasyncSync(descriptors.get(number, Right.DataSync).fd),
    fd_advise(number: int, _offset: bigint, _length: bigint, advice: int): void {
      descriptors.get(number, Right.Advise);
      if (advice > LAST_ADVICE) fail("EINVAL");
    },
    fd_allocate(number: int, offset: bigint, length: bigint): void {
      const file = descriptors.get(number, Right.Allocate);
      if (sizeOf(file) < offset + length) ftruncateSync(file.fd, Number(offset + length));
    },
    fd_fdstat_get(number: int, result: int): void {
      const { type, flags, rights, inheritedRights } = descriptors.get(number);
      const record = guest.cleared(result, 24);
      record.setUint8(0, type);
      record.setUint16(2, flags, true);
      record.setUint32(8, rights, true);
      record.setUint32(16, inheritedRights, true);
    },
    fd_fdstat_set_flags(number: int, flags: int): void {
      const file = descriptors.get(number, Right.SetFlags);
      file.flags = (flags ^ file.flags) & ~APPENDS ? fail("ENOTSUP") : flags;
    },
    fd_fdstat_set_rights(number: int, own: bigint, inherited: bigint): void {
      const file = descriptors.get(number);
      if (toRights(own) & ~file.rights || toRights(inherited) & ~file.inheritedRights) fail("ENOTCAPABLE");
      [file.rights, file.inheritedRights] = [toRights(own), toRights(inherited)];
    },
    fd_filestat_get: (number: int, result: int) =>
      writeStatus(guest, result, fstatSync(descriptors.get(number, Right.GetStatus).fd, BIG)),
    fd_filestat_set_size: (number: int, size: bigint) =>
      ftruncateSync(descriptors.get(number, Right.SetSize).fd, Number(size)),
    fd_filestat_set_times(number: int, accessed: bigint, modified: bigint, flags: int): void {
      const { fd } = descriptors.get(number, Right.SetTimes);
      futimesSync(fd, ...chooseTimes(fstatSync(fd, BIG), accessed, modified, flags));
    },
    fd_prestat_get(number: int, result: int): void {
      const { length } = offeredName(number);
      guest.cleared(result, 8).setUint32(4, length, true);
    },
    fd_prestat_dir_name(number: int, address: int, length: int): void {
      const name = offeredName(number);
      guest.bytes(address, length).set(name.length <= length ? name : fail("ENOBUFS"));
    },
    fd_readdir: (number: int, address: int, length: int, cookie: bigint, result: int) =>
      guest.set32(
        result,
        listEntries(descriptors.get(number, Right.ReadDirectory), guest.bytes(address, length), Number(cookie)),
      ),
    sock_accept: refuseSocket,
    sock_recv: refuseSocket,
    sock_send: refuseSocket,
    sock_shutdown: refuseSocket,
  };
}
