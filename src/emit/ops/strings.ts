// Strings and their code units.
import { Count } from "../../../layout/machine.ts";
import { MAX_ATOM_LENGTH } from "../../ir/types.ts";
import { all, any, below, belowOrEqual, type Condition, differs, equal, not } from "../../lir/conditions.ts";
import { Format, type Operand } from "../../lir/lir.ts";
import type { Definition, Emitter } from "../emitter.ts";
import { charsOf, lengthOfString } from "../heap.ts";
import { isWide } from "../values.ts";
import { equalsAtom, isCanonical } from "./operators.ts";

export function flatten(e: Emitter, text: Operand): Operand {
  e.rarely(equal(charsOf(e, text), 0), () => e.ask("rt_flatten_rope", [text]));
  return text;
}

export function unitAt(e: Emitter, chars: Operand, index: Operand, wide: Condition): Operand {
  return e.chooseUsually(
    not(wide),
    () => e.indexed(Format.U8, chars, index),
    () => e.indexed(Format.U16, chars, index),
  );
}

/** Most strings that are compared differ in their first character. */
const compareStrings: Definition = (e) => {
  const texts = e.args();
  return e.attemptValue(
    (otherwise) => {
      for (const text of texts)
        e.jumpIf(any(equal(charsOf(e, text), 0), equal(lengthOfString(e, text), 0, Format.U32)), otherwise);
      const [left, right] = texts.map((text) => unitAt(e, charsOf(e, text), 0, isWide(e, text)));
      const order = e.subtract(left, right);
      const areSingle = (): Condition =>
        equal(e.or(lengthOfString(e, texts[0]), lengthOfString(e, texts[1]), Format.U32), 1);
      e.jumpUnless(any(differs(order, 0), areSingle), otherwise);
      return order;
    },
    () => e.ask("rt_compare_strings", texts),
  );
};

/** The runtime keeps the Latin-1 characters that have been asked for. */
const unitString: Definition = (e) => {
  const unit = e.held(0);
  return e.attemptValue(
    (otherwise) => {
      e.jumpUnless(below(unit, Count.SingleUnits), otherwise);
      const known = e.copy(e.indexed(Format.I64, e.unit.address("single_units"), unit));
      e.jumpIf(equal(known, 0), otherwise);
      return known;
    },
    () => e.ask("rt_string_from_unit", [unit]),
  );
};

export const STRINGS = {
  StringLength: (e) => lengthOfString(e, e.arg(0)),
  Flatten: (e) => flatten(e, e.held(0)),
  StringChars: (e) => charsOf(e, e.arg(0)),
  StringIsWide: (e) => isWide(e, e.arg(0)),
  LoadUnit: (e, { args }) => unitAt(e, e.arg(0), e.arg(1), e.test(args[2])),
  UnitString: unitString,
  CompareStrings: compareStrings,
  ConcatAll: (e, { args }) => e.run("rt_concat_all", [args.length, e.list(e.args())]),
  IsCanonical: (e) => isCanonical(e, e.boxed(0)),
  EqualsAtom: (e, { args }) => equalsAtom(e, e.held(0), args[1], e.test(args[2])),
  Canonical: (e) => {
    const value = e.boxed(0);
    const isShort = (): Condition => belowOrEqual(lengthOfString(e, value.word), MAX_ATOM_LENGTH, Format.U32);
    const result = e.copy(value.word);
    e.rarely(all(not(isCanonical(e, value)), isShort), () => e.move(result, e.ask("rt_to_key", [value.word])));
    return result;
  },
} satisfies Record<string, Definition>;
