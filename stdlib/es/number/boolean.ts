import { Kind } from "../../../layout/kinds.ts";

export const BooleanPrototype: object = $builtinObject({ kind: Kind.BooleanObject, slot: false });
