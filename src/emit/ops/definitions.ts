// What each op does, in the low-level IR. Generic code, fast code and the library all take their ops from here.
import type { Op } from "../../ir/ops.ts";
import type { Definition } from "../emitter.ts";
import { CALLS } from "./calls.ts";
import { CELLS } from "./cells.ts";
import { ELEMENTS } from "./elements.ts";
import { GUARDS } from "./guards.ts";
import { intrinsic } from "./intrinsics.ts";
import { ITERATION } from "./iteration.ts";
import { NUMBERS } from "./numbers.ts";
import { OPERATORS } from "./operators.ts";
import { PROPERTIES } from "./properties.ts";
import { STRINGS } from "./strings.ts";

/** These depend on the form of the procedure, whose writer takes them; or they have no code. */
type Structural =
  | ("Const" | "Phi" | "State" | "Virtual" | "Unborn")
  | ("Param" | "This" | "Callee" | "ArgumentCount" | "NewTarget" | "Rest")
  | ("Jump" | "Branch" | "Try" | "Return" | "Throw" | "Exit" | "Leave" | "Suspend" | "SetHandler");

const ALL: Record<Exclude<Op, Structural>, Definition> = {
  ...OPERATORS,
  ...NUMBERS,
  ...GUARDS,
  ...PROPERTIES,
  ...ELEMENTS,
  ...STRINGS,
  ...CELLS,
  ...CALLS,
  ...ITERATION,
  Intrinsic: intrinsic,
};

export const DEFINITIONS = new Map(Object.entries(ALL) as [Op, Definition][]);
