// Node's SystemError: a failure of the system that is reported under a code of Node's own.
import { describeErrno } from "../../host/errors.ts";
import { plainError } from "../internal/errors.ts";

export interface Failure {
  errno: int;
  code: string;
  message: string;
  syscall: string;
  path?: string;
}

export function describedError(code: string, summary: string, info: Failure): Error {
  const { errno, syscall, path } = info;
  const error = plainError(
    code,
    `${summary}: ${syscall} returned ${info.code} (${info.message})${path ? ` ${path}` : ""}`,
  );
  error.stack = `System${error.stack}`;
  Object.defineProperty(error, "name", { value: "SystemError", writable: true, configurable: true });
  return Object.assign(error, { info, errno, syscall }, path && { path });
}

export function libuvError(errno: int, syscall: string): Error {
  const info = { errno: -errno, code: $errorCode(errno), message: describeErrno(errno), syscall };
  return describedError("ERR_SYSTEM_ERROR", "A system error occurred", info);
}
