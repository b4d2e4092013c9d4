// The names and messages of system errors, by Node's numbers, which are negative.
import { describeErrno, outOfRange } from "../../host/errors.ts";
import { requireNumber } from "../internal/errors.ts";

type Description = [name: string, message: string];

/** libuv's own numbers, which are no errno. */
const LIBUV_ERRORS: Record<int, Description | undefined> = {
  3000: ["EAI_ADDRFAMILY", "address family not supported"],
  3001: ["EAI_AGAIN", "temporary failure"],
  3002: ["EAI_BADFLAGS", "bad ai_flags value"],
  3003: ["EAI_CANCELED", "request canceled"],
  3004: ["EAI_FAIL", "permanent failure"],
  3005: ["EAI_FAMILY", "ai_family not supported"],
  3006: ["EAI_MEMORY", "out of memory"],
  3007: ["EAI_NODATA", "no address"],
  3008: ["EAI_NONAME", "unknown node or service"],
  3009: ["EAI_OVERFLOW", "argument buffer overflow"],
  3010: ["EAI_SERVICE", "service not available for socket type"],
  3011: ["EAI_SOCKTYPE", "socket type not supported"],
  3013: ["EAI_BADHINTS", "invalid value for hints"],
  3014: ["EAI_PROTOCOL", "resolved protocol is unknown"],
  4028: ["EFTYPE", "inappropriate file type or format"],
  4080: ["ECHARSET", "invalid Unicode character"],
  4094: ["UNKNOWN", "unknown error"],
  4095: ["EOF", "end of file"],
};

function describe(error: unknown): Description {
  requireNumber(error, "err");
  if (error >= 0 || !Number.isSafeInteger(error)) throw outOfRange("err", "a negative integer", error);
  const [name, unknown] = [$errorCode(-error), `Unknown system error ${error}`];
  return name === "UNKNOWN" ? [...(LIBUV_ERRORS[-error] ?? [unknown, unknown])] : [name, describeErrno(-error)];
}

export function getSystemErrorName(error: int): string {
  return describe(error)[0];
}

export function getSystemErrorMessage(error: int): string {
  return describe(error)[1];
}

export function getSystemErrorMap(): Map<int, Description> {
  const errnos = $errorCodes()
    .split(" ")
    .map((code) => $errorNumber(code));
  return new Map([...errnos, ...Object.keys(LIBUV_ERRORS).map(Number)].map((number) => [-number, describe(-number)]));
}
