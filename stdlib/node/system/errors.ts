// Errors from the system, in libuv's words.

/** Where those differ from libc's. */
const DESCRIPTIONS: Record<string, string | undefined> = {
  EADDRNOTAVAIL: "address not available",
  EAFNOSUPPORT: "address family not supported",
  EBUSY: "resource busy or locked",
  EEXIST: "file already exists",
  EIO: "i/o error",
  EISDIR: "illegal operation on a directory",
  ELOOP: "too many symbolic links encountered",
  ENAMETOOLONG: "name too long",
  ENFILE: "file table overflow",
  ENOMEM: "not enough memory",
  ESPIPE: "invalid seek",
  ETXTBSY: "text file is busy",
  EXDEV: "cross-device link not permitted",
};

/** As in "EEXIST: file already exists". */
export function describeErrno(errno: int): string {
  const code = $errorCode(errno);
  return `${code}: ${DESCRIPTIONS[code] ?? $errorDescription(errno)}`;
}

export function systemError(message: string, errno: int, syscall: string, details: object): Error {
  return Object.assign(new Error(message), { errno: -errno, code: $errorCode(errno), syscall }, details);
}
