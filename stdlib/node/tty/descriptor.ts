// The descriptor that a terminal's stream is made from.
import { describeErrno } from "../../host/errors.ts";
import { DescriptorKind } from "../../host/loop/io.ts";
import { rangeError } from "../internal/errors.ts";
import { Errno } from "../system/calls.ts";
import { describedError } from "../system/errors.ts";

/** As under Node, a pipe or a socket will do. */
export function requireTerminal(fd: unknown): asserts fd is int {
  if (typeof fd !== "number" || fd !== (fd | 0) || fd < 0)
    throw rangeError("ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
  if ($descriptorKind(fd) > DescriptorKind.File) return;
  const info = { errno: -Errno.Invalid, code: "EINVAL", message: describeErrno(Errno.Invalid), syscall: "uv_tty_init" };
  throw describedError("ERR_TTY_INIT_FAILED", "TTY initialization failed", info);
}
