// WASI's calls that concern no file: arguments, variables, clocks, waiting and randomness.
import { cpuUsage } from "../../host/process/figures.ts";
import { process } from "../../host/process/process.ts";
import { Buffer } from "../buffer/buffer.ts";
import { type Descriptors, Right } from "./descriptors.ts";
import { errnoOf, fail } from "./errno.ts";
import type { Guest, SystemCall, SystemCalls } from "./guest.ts";

enum Clock {
  Real,
  Monotonic,
  Process,
  Thread,
}

/** From 1 up. */
const SIGNALS =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS".split(
    " ",
  );
const [SUBSCRIPTION_BYTES, EVENT_BYTES] = [48, 32];
const CLOCK_EVENT = 0;

/** In nanoseconds. */
function timeOn(clock: Clock): bigint {
  if (clock > Clock.Thread) fail("EINVAL");
  const elapsed = BigInt(Math.round($elapsedNanoseconds()));
  if (clock === Clock.Real) return BigInt(Math.round($timeOrigin() * 1000)) * 1000n + elapsed;
  if (clock === Clock.Monotonic) return BigInt(Math.round($clockOrigin())) + elapsed;
  const { user, system } = cpuUsage(undefined) as { user: number; system: number };
  return BigInt(user + system) * 1000n;
}

/** The calls that give a list of strings, and its sizes. */
function listCalls(guest: Guest, texts: readonly string[]): [get: SystemCall, getSizes: SystemCall] {
  const items = texts.map((text) => Buffer.from(`${text}\0`));
  const get = (pointers: int, address: int): void =>
    items.forEach((item, index) => {
      guest.set32(pointers + 4 * index, address);
      guest.bytes(address, item.length).set(item);
      address += item.length;
    });
  const getSizes = (count: int, size: int): void => {
    guest.set32(count, items.length);
    guest.set32(
      size,
      items.reduce((sum, { length }) => sum + length, 0),
    );
  };
  return [get, getSizes];
}

/** A descriptor counts as ready at once, since reading or writing it waits by itself. */
function awaitEvents(guest: Guest, descriptors: Descriptors, list: int, events: int, count: int): int {
  if (count === 0) fail("EINVAL");
  const waits = Array.from({ length: count }, (_, index) => {
    const subscription = guest.view(list + SUBSCRIPTION_BYTES * index, SUBSCRIPTION_BYTES);
    const wait = { tag: subscription.getBigUint64(0, true), type: subscription.getUint8(8), nanoseconds: 0, errno: 0 };
    const subject = subscription.getUint32(16, true);
    try {
      const start = wait.type === CLOCK_EVENT && subscription.getUint16(40, true) & 1 ? timeOn(subject) : 0n;
      if (wait.type === CLOCK_EVENT)
        wait.nanoseconds = Math.max(0, Number(subscription.getBigUint64(24, true) - start));
      else descriptors.get(subject, Right.Poll);
    } catch (error) {
      wait.errno = errnoOf(error);
    }
    return wait;
  });
  const shortest = waits.reduce((least, { nanoseconds }) => Math.min(least, nanoseconds), Infinity);
  if (shortest > 0) $sleep(shortest / 1e6);
  const due = waits.filter(({ nanoseconds }) => nanoseconds === shortest);
  due.forEach(({ tag, type, errno }, index) => {
    const event = guest.cleared(events + EVENT_BYTES * index, EVENT_BYTES);
    event.setBigUint64(0, tag, true);
    event.setUint16(8, errno, true);
    event.setUint8(10, type);
  });
  return due.length;
}

export function processCalls(guest: Guest, descriptors: Descriptors, args: string[], variables: string[]): SystemCalls {
  const [[args_get, args_sizes_get], [environ_get, environ_sizes_get]] = [args, variables].map((list) =>
    listCalls(guest, list),
  );
  return {
    args_get,
    args_sizes_get,
    environ_get,
    environ_sizes_get,
    clock_time_get: (clock: Clock, _precision: bigint, result: int) => guest.set64(result, timeOn(clock)),
    clock_res_get: (clock: Clock, result: int) => guest.set64(result, [1, 1, 1000, 1000][clock] ?? fail("EINVAL")),
    poll_oneoff: (list: int, events: int, count: int, result: int) =>
      guest.set32(result, awaitEvents(guest, descriptors, list, events, count)),
    proc_raise: (signal: int) =>
      $sendSignal(
        (process() as unknown as { pid: int }).pid,
        $signalNumber(`SIG${SIGNALS[signal - 1] ?? fail("ENOSYS")}`),
      ),
    random_get: (address: int, length: int) => $fillRandom(guest.bytes(address, length)),
    sched_yield: () => $sleep(0),
  };
}
