// The library's intrinsics that have a fast form, which is what lets an inlined built-in become a plain loop.
import { type Inst, isConstant } from "../../ir/ir.ts";
import { isSameValue } from "../../ir/rewrite.ts";
import { isSubtype, Type } from "../../ir/types.ts";
import { expects } from "../../predict/prediction.ts";
import { isPlainArray } from "../../predict/containers.ts";
import { call } from "./calls.ts";
import { cloneObject, construct } from "./construction.ts";
import {
  append,
  checkDense,
  checkPlainArray,
  getElement,
  indexUnits,
  iteratesPlainly,
  kindOf,
  pinIndex,
} from "./elements.ts";
import { protectBuiltin } from "./properties.ts";
import type { Specializer } from "./specializer.ts";

/** A rest parameter that is only passed on is still the list of values that it was made from. */
function forwardedArguments(s: Specializer, list: Inst): readonly Inst[] | undefined {
  const generic = s.inst.args[2];
  return generic.op === "Rest" && list.op === "AllocateArray" && s.activation.facts.usersOf(generic).length === 1
    ? list.args
    : undefined;
}

export function checkArraySpecies(s: Specializer): Inst {
  const constructor = protectBuiltin(s, "ArrayPrototype", "constructor", { cell: "builtin", name: "ArrayConstructor" });
  s.emit("CheckGetter", [constructor], {
    key: "\0species",
    value: s.flow.world.builtinProperty("ArrayConstructor", "\0species")!.value,
  });
  return s.constant(true);
}

/** The brand checks of an inlined built-in fold once the kind has been guarded. */
function fixedKindOf(s: Specializer, value: Inst): Inst | undefined {
  const prediction = s.predictionOf(value);
  const kind = expects(prediction, Type.Object & ~Type.Array, Type.None) ? kindOf(prediction) : undefined;
  return kind === undefined
    ? undefined
    : s.refine("CheckFixedKind", value, prediction.type, { kind }) && s.constant(kind);
}

export function intrinsic(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const [first, second] = args;
  const prediction = first && s.predictionOf(first);
  const { name } = s.inst.aux.intrinsic!;
  if (/^\$call\d$/.test(name)) return call(s, first, second, args.slice(2));
  switch (name) {
    case "$apply": {
      const forwarded = forwardedArguments(s, args[2]);
      return forwarded && call(s, first, second, forwarded);
    }
    case "$constructWithList": {
      const forwarded = forwardedArguments(s, args[2]);
      const { construction } = s.activation;
      if (!forwarded && construction && s.inst.args[0] !== s.inst.args[1]) s.abandonConstruction(construction.name);
      return forwarded && construct(s, first, second, forwarded);
    }
    case "$cloneObject":
      return cloneObject(s, first);
    case "$isPlainArray":
      return isPlainArray(prediction)
        ? checkPlainArray(s, first) && s.constant(true)
        : first.type & Type.Array
          ? undefined
          : s.constant(false);
    case "$iteratesPlainly":
      return iteratesPlainly(s, first);
    case "$spreadsAsItIs":
      return iteratesPlainly(s, first) && checkDense(s, checkPlainArray(s, first), undefined) && s.constant(true);
    case "$indexesPlainly":
      if (!(first.type & Type.Array) || (isConstant(second) && !isSameValue(second, args[2]))) return s.constant(false);
      return isConstant(second) ? iteratesPlainly(s, first) : undefined;
    case "$arraySpeciesIsIntact":
      return s.isLibrary(s.graph.func) ? undefined : checkArraySpecies(s);
    case "$isInt":
      return isSubtype(first.type, Type.Int) || !(first.type & Type.Int)
        ? s.constant(first.type === Type.Int)
        : expects(prediction, Type.Int, Type.None)
          ? s.inRep(first, "int") && s.constant(true)
          : s.emit("IsType", [first], { types: Type.Int });
    case "$hasIndex":
    case "$hasProperty": {
      const isPacked = expects(prediction, Type.Array) && prediction.sites.every((site) => site.origin !== "holes");
      return isPacked ? getElement(s, first, second, false) && s.constant(true) : undefined;
    }
    case "$reserveElements":
      return s.emit("ReserveElements", [first, s.inRep(second, "int")]);
    case "$kindOf":
      return fixedKindOf(s, first);
    case "$viewLength":
      return s.emit("ViewLength", [s.emit("Narrow", [first])]);
    case "$abs":
    case "$sqrt":
      return s.emit(name === "$abs" ? "AbsDouble" : "SqrtDouble", [s.inRep(first, "double")]);
    case "$append":
      return append(s, first, [second]);
    case "$stringFromUnit":
      return s.emit("UnitString", [s.inRep(first, "int")]);
    case "$stringUnit":
      return indexUnits(s, first).load(pinIndex(s, s.inRep(second, "int")));
    default:
      return undefined;
  }
}
