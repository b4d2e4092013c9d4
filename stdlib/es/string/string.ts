import { Kind } from "../../../layout/kinds.ts";

export const StringPrototype: object = $builtinObject({ kind: Kind.StringObject, slot: "" });
