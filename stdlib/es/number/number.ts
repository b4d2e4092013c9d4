import { Kind } from "../../../layout/kinds.ts";

export const NumberPrototype: object = $builtinObject({ kind: Kind.NumberObject, slot: 0 });
