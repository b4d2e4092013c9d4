// The commonest calls of built-ins, in line, for code whose receivers the flow does not know. The callee has been
// read as any other is, so one comparison shows that it is the original.
import { Kind } from "../../../layout/kinds.ts";
import { Offset } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { all, below, differs, equal, not } from "../../lir/conditions.ts";
import { type BasicBlock, Format, type Operand } from "../../lir/lir.ts";
import type { Emitter } from "../emitter.ts";
import { charsOf, isPlainArray, lengthOfArray, lengthOfString, storeValue } from "../heap.ts";
import { isInt32, isString, isWide, kindIsBetween, tagInt32, unboxInt32 } from "../values.ts";
import { elementAt } from "./elements.ts";

/** For a call with one argument. It gives the result, or goes to `otherwise` before it has done anything. */
type Shortcut = (e: Emitter, otherwise: BasicBlock) => Operand;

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

const pushWithRoom: Shortcut = (e, otherwise) => {
  const [array, item] = [e.boxed(1), e.boxed(2)];
  e.jumpUnless(
    all(isPlainArray(e, array), () => kindIsBetween(e, array.word, Kind.ArrayAny)),
    otherwise,
  );
  const length = e.copy(lengthOfArray(e, array.word));
  e.jumpIf(equal(length, e.memory(Format.U32, array.word, Offset.ArrayCapacity), Format.U32), otherwise);
  const longer = e.add(length, 1);
  e.move(lengthOfArray(e, array.word), longer);
  storeValue(e, elementAt(e, array.word, length), item);
  return tagInt32(e, longer);
};

export const SHORTCUTS = new Map<string | undefined, [holder: string, shortcut: Shortcut]>([
  ["charCodeAt", ["StringPrototype", latin1UnitAt]],
  ["codePointAt", ["StringPrototype", latin1UnitAt]],
  ["push", ["ArrayPrototype", pushWithRoom]],
]);

/** `call` makes the ordinary call. */
export function callWithShortcut(e: Emitter, { args }: Inst, call: () => Operand): Operand {
  const { key } = args[0].aux;
  const known = args.length === 3 ? SHORTCUTS.get(key) : undefined;
  if (!known) return call();
  const [holder, shortcut] = known;
  const original = e.unit.constant(e.program.builtinProperty(holder, key!));
  return e.attemptValue((otherwise) => {
    e.jumpUnless(equal(e.arg(0), original), otherwise);
    return shortcut(e, otherwise);
  }, call);
}
