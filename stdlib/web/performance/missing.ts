// The methods of `performance` that are not implemented.
import { unimplemented } from "../../node/internal/stand-ins.ts";

export const eventLoopUtilization = unimplemented("performance.eventLoopUtilization");
export const timerify = unimplemented("performance.timerify");
