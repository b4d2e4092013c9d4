// The commonest calls of built-ins, in line, for code whose receivers the flow does not know. The callee has been
// read as any other is, so one comparison shows that it is the original.
import { Kind } from "../../../layout/kinds.ts";
import { Offset, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { all, below, differs, equal, not } from "../../lir/conditions.ts";
import { type BasicBlock, Format, type Operand } from "../../lir/lir.ts";
import type { Emitter } from "../emitter.ts";
import { charsOf, isPlainArray, lengthOfArray, lengthOfString, storeValue } from "../heap.ts";
import { hasKind, isInt32, isString, isWide, kindIsBetween, tagInt32, unboxInt32 } from "../values.ts";
import { elementAt } from "./elements.ts";

/** Calls the entry with the present call's receiver for the callee, and its first argument for `this`. */
type CallReceiver = (target: Operand) => Operand;

/** It gives the result, or goes to `otherwise` before it has done anything. */
type Shortcut = (e: Emitter, otherwise: BasicBlock, callReceiver: CallReceiver) => Operand;

const latin1UnitAt: Shortcut = (e, otherwise) => {
  const [text, given] = [e.boxed(1), e.boxed(2)];
  e.jumpUnless(all(isString(e, text), isInt32(given)), otherwise);
  const [index, chars] = [e.hold(unboxInt32(e, given.word)), e.copy(charsOf(e, text.word))];
  const isInBounds = below(index, e.copy(lengthOfString(e, text.word)));
  e.jumpUnless(
    all(isInBounds, differs(chars, 0), () => not(isWide(e, text.word))),
    otherwise,
  );
  return tagInt32(e, e.copy(e.indexed(Format.U8, chars, index)));
};

/** Gives the receiver and its length. */
function plainArrayOfValues(e: Emitter, otherwise: BasicBlock): [array: Operand, length: Operand] {
  const array = e.boxed(1);
  e.jumpUnless(
    all(isPlainArray(e, array), () => kindIsBetween(e, array.word, Kind.ArrayAny)),
    otherwise,
  );
  return [array.word, e.copy(lengthOfArray(e, array.word))];
}

const pushWithRoom: Shortcut = (e, otherwise) => {
  const count = e.inst!.args.length - 2;
  const [array, length] = plainArrayOfValues(e, otherwise);
  const longer = e.add(length, count);
  e.jumpIf(below(e.memory(Format.U32, array, Offset.ArrayCapacity), longer, Format.U32), otherwise);
  e.move(lengthOfArray(e, array), longer);
  for (let item = 0; item < count; item++) {
    const value = e.boxed(2 + item);
    storeValue(e, elementAt(e, array, length).plus(8 * item), value);
  }
  return tagInt32(e, longer);
};

const popElement: Shortcut = (e, otherwise) => {
  const [array, length] = plainArrayOfValues(e, otherwise);
  e.jumpIf(equal(length, 0), otherwise);
  const shorter = e.subtract(length, 1);
  const place = elementAt(e, array, shorter);
  const last = e.copy(place);
  e.jumpIf(equal(last, Word.Hole), otherwise);
  e.move(place, 0);
  e.move(lengthOfArray(e, array), shorter);
  return last;
};

/** The library's own call of the receiver is shared by the whole program, and so is mispredicted. */
const callFunction: Shortcut = (e, otherwise, callReceiver) => {
  const receiver = e.boxed(1);
  e.jumpUnless(hasKind(e, receiver, Kind.Function), otherwise);
  return callReceiver(
    e.copy(e.memory(Format.I64, e.memory(Format.I64, receiver.word, Offset.FunctionCode), Offset.CodeCall)),
  );
};

/** Each is for calls with from `least` to `most` arguments. */
export const SHORTCUTS = new Map<string | undefined, [holder: string, shortcut: Shortcut, least: number, most: number]>(
  [
    ["charCodeAt", ["StringPrototype", latin1UnitAt, 1, 1]],
    ["codePointAt", ["StringPrototype", latin1UnitAt, 1, 1]],
    ["push", ["ArrayPrototype", pushWithRoom, 1, 5]],
    ["pop", ["ArrayPrototype", popElement, 0, 0]],
    ["call", ["FunctionPrototype", callFunction, 1, 4]],
  ],
);

/** `call` makes the ordinary call. */
export function callWithShortcut(e: Emitter, { args }: Inst, call: () => Operand, callReceiver: CallReceiver): Operand {
  const { key } = args[0].aux;
  const known = SHORTCUTS.get(key);
  if (!known) return call();
  const [holder, shortcut, least, most] = known;
  const count = args.length - 2;
  if (count < least || count > most) return call();
  const original = e.unit.constant(e.program.builtinProperty(holder, key!));
  return e.attemptValue((otherwise) => {
    e.jumpUnless(equal(e.arg(0), original), otherwise);
    return shortcut(e, otherwise, callReceiver);
  }, call);
}
