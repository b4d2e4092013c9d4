// WASI's numbers for errors.

/** From 1 up. */
const NAMES = (
  "2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD CONNABORTED CONNREFUSED " +
  "CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR " +
  "LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC NOLCK NOLINK " +
  "NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO OVERFLOW OWNERDEAD " +
  "PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV NOTCAPABLE"
).split(" ");

/** Ends a call with the error of that name, such as "EBADF". */
export function fail(code: string): never {
  throw { code };
}

/** What has no name here came from an argument: a RangeError is for an address beyond the memory. */
export function errnoOf(error: unknown): int {
  const { code } = error as { code?: string };
  const named = NAMES.indexOf(code?.slice(1) ?? "");
  return 1 + (named >= 0 ? named : NAMES.indexOf(error instanceof RangeError && !code ? "OVERFLOW" : "INVAL"));
}
