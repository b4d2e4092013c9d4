// The methods of `process` that report a number: identities, clocks and the use of resources.
import { ErrorType } from "../../../layout/kinds.ts";
import { isArray } from "../../es/operations.ts";
import { codedError, invalidType, outOfRange } from "../errors.ts";

/** In the order that runtime/system/process.c has. */
export enum ProcessFigure {
  Pid,
  ParentPid,
  User,
  EffectiveUser,
  Group,
  EffectiveGroup,
  UserTime,
  SystemTime,
  ResidentBytes,
}

export function getuid(): number {
  return $processFigure(ProcessFigure.User);
}

export function geteuid(): number {
  return $processFigure(ProcessFigure.EffectiveUser);
}

export function getgid(): number {
  return $processFigure(ProcessFigure.Group);
}

export function getegid(): number {
  return $processFigure(ProcessFigure.EffectiveGroup);
}

export function uptime(): number {
  return $elapsedNanoseconds() / 1e9;
}

function earlierTime(earlier: Indexable, name: string): number {
  const time = earlier[name];
  if (typeof time !== "number") throw invalidType(`prevValue.${name}`, "of type number", time);
  if (time >= 0 && time < 2 ** 53) return time;
  throw codedError(
    ErrorType.Range,
    "ERR_INVALID_ARG_VALUE",
    `The property 'prevValue.${name}' is invalid. Received ${time}`,
  );
}

/** In microseconds, since an earlier result if there is one. */
export function usageSince(earlier: unknown, user: number, system: number): object {
  if (!earlier) return { user, system };
  if (typeof earlier !== "object" || isArray(earlier)) throw invalidType("prevValue", "of type object", earlier);
  return {
    user: user - earlierTime(earlier as Indexable, "user"),
    system: system - earlierTime(earlier as Indexable, "system"),
  };
}

export function cpuUsage(earlier: unknown): object {
  return usageSince(earlier, $processFigure(ProcessFigure.UserTime), $processFigure(ProcessFigure.SystemTime));
}

export const HrtimeFunction: object = $builtinFunction({
  name: "hrtime",
  length: 1,
  call(earlier: number[] | undefined): number[] {
    // The whole seconds of the origin are kept apart, so that the nanoseconds stay exact.
    let whole = $floor($clockOrigin() / 1e9);
    let elapsed = ($clockOrigin() % 1e9) + $elapsedNanoseconds();
    if (earlier !== undefined) {
      if (!isArray(earlier)) throw invalidType("time", "an instance of Array", earlier);
      if (earlier.length !== 2) throw outOfRange("time", "2", earlier.length);
      whole -= earlier[0];
      elapsed -= earlier[1];
    }
    const seconds = $floor(elapsed / 1e9);
    return [whole + seconds, elapsed - seconds * 1e9];
  },
  properties: {
    bigint(): bigint {
      return $numberToBigint($clockOrigin(), 0) + $numberToBigint($elapsedNanoseconds(), 0);
    },
  },
});

function rss(): number {
  return $processFigure(ProcessFigure.ResidentBytes);
}

export const MemoryUsageFunction: object = $builtinFunction({
  name: "memoryUsage",
  length: 0,
  // Buffers are on the heap with everything else.
  call(): object {
    return { rss: rss(), heapTotal: $heapAllowed(), heapUsed: $heapUsed(), external: 0, arrayBuffers: 0 };
  },
  properties: { rss },
});
