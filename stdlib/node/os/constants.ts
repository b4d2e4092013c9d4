// os.constants, as Linux has them.
const SIGNAL_NAMES =
  "HUP INT QUIT ILL TRAP ABRT IOT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD STKFLT CONT STOP TSTP TTIN TTOU URG " +
  "XCPU XFSZ VTALRM PROF WINCH IO POLL PWR SYS";
const LAST_ERRNO = 133;

function listErrors(): Record<string, int> {
  const numbers: Record<string, int> = Object.create(null);
  for (let errno = 1; errno <= LAST_ERRNO; errno++) numbers[$errorCode(errno)] = errno;
  delete numbers.UNKNOWN;
  return Object.assign(numbers, { EWOULDBLOCK: numbers.EAGAIN, ENOTSUP: numbers.EOPNOTSUPP });
}

let errorNumbers: Record<string, int> | undefined;

export const constants = {
  signals: Object.fromEntries(SIGNAL_NAMES.split(" ").map((name) => [`SIG${name}`, $signalNumber(`SIG${name}`)])),
  get errno(): Record<string, int> {
    return (errorNumbers ??= listErrors());
  },
  priority: {
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};
