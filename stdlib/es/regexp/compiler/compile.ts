// Turns a syntax tree into the matching program that layout/regexp.ts describes.
import { RegExpGuard, RegExpHeader, RegExpOp } from "../../../../layout/regexp.ts";
import { textOfCodePoints } from "../../string/code-points.ts";
import { type PointSet, union } from "../../unicode/point-set.ts";
import { Flag } from "./flags.ts";
import { ANYTHING, either, type Guard, guardOf, guardOfSet, NOTHING, onlyUnit, overlap } from "./guard.ts";
import {
  type BackReferenceNode,
  type CaptureNode,
  type CharacterNode,
  findGroup,
  type LookNode,
  type Node,
  NodeType,
  type Quantifier,
  type RepeatNode,
  setOf,
  type Tree,
  UNBOUNDED,
} from "./tree.ts";

export interface CompiledPattern {
  readonly code: int[];
  readonly sets: PointSet[];
}

interface Compiler extends CompiledPattern {
  readonly tree: Tree;
  /** A run that every match starts with. Once it has led nowhere, neither can a start inside it. */
  readonly leadingRun: Node | undefined;
  registerCount: int;
  /** Inside a lookbehind, where there are no guards. */
  backward: boolean;
  /** Around the cursor, how many constructs a match can skip. Outside of all, a stale capture is always overwritten. */
  optionalDepth: int;
}

/** Each set costs a table, so a new one is compared with this many of the latest. */
const SHARED_SETS = 32;
const NO_REGISTER = -1;

/** Returns where the words start. */
function emit({ code }: Compiler, words: readonly int[]): int {
  for (let i: int = 0; i < words.length; i++) $append(code, words[i]);
  return code.length - words.length;
}

/** Makes the fork or jump at `at` lead here. */
function land({ code }: Compiler, at: int): void {
  code[at + 1] = code.length;
}

function emitFork(compiler: Compiler, guard: Guard, targetGuard: Guard): int {
  const at = emit(compiler, [RegExpOp.Fork, 0]);
  emit(compiler, guard);
  emit(compiler, targetGuard);
  return at;
}

function sameSet(a: PointSet, b: PointSet): boolean {
  if (a.length !== b.length) return false;
  for (let i: int = 0; i < a.length; i++) {
    if (a[i] !== b[i]) return false;
  }
  return true;
}

function setIndex({ sets }: Compiler, set: PointSet): int {
  for (let i: int = sets.length - 1; i >= 0 && i >= sets.length - SHARED_SETS; i--) {
    if (sameSet(sets[i], set)) return i;
  }
  $append(sets, set);
  return sets.length - 1;
}

function guardAt(compiler: Compiler, node: Node, follow: Guard): Guard {
  return compiler.backward ? ANYTHING : guardOf(node, follow);
}

/** The set of a node that always takes one character and does nothing else, such as `a|[0-9]`. */
function singleCharacterSet(node: Node): PointSet | undefined {
  if (node.type !== NodeType.Alternation) return setOf(node);
  let all: PointSet = [];
  for (let i: int = 0; i < node.items.length; i++) {
    const set = singleCharacterSet(node.items[i]);
    if (set === undefined) return undefined;
    all = union(all, set);
  }
  return all;
}

function compileText(compiler: Compiler, points: int[]): void {
  const text = textOfCodePoints(points);
  emit(compiler, text.length === 1 ? [RegExpOp.Unit] : [RegExpOp.Text, text.length]);
  for (let i: int = 0; i < text.length; i++) $append(compiler.code, $stringUnit(text, i));
}

function compileSequence(compiler: Compiler, items: readonly Node[], follow: Guard): void {
  if (compiler.backward) {
    for (let i: int = items.length - 1; i >= 0; i--) compileNode(compiler, items[i], ANYTHING);
    return;
  }
  // From the last item to the first. A single character has no use for what follows it.
  const follows = [follow];
  for (let i: int = items.length - 1; i > 0; i--)
    $append(follows, items[i - 1].type <= NodeType.Set ? ANYTHING : guardOf(items[i], follows[follows.length - 1]));
  for (let i: int = 0; i < items.length;) {
    if (items[i].type !== NodeType.Character) {
      compileNode(compiler, items[i], follows[items.length - ++i]);
      continue;
    }
    const points: int[] = [];
    while (i < items.length && items[i].type === NodeType.Character)
      $append(points, (items[i++] as CharacterNode).point);
    compileText(compiler, points);
  }
}

function compileOptional(compiler: Compiler, node: Node, follow: Guard): void {
  compiler.optionalDepth++;
  compileNode(compiler, node, follow);
  compiler.optionalDepth--;
}

function compileAlternation(compiler: Compiler, items: readonly Node[], follow: Guard): void {
  // Both go from the last alternative to the first.
  const guards: Guard[] = [];
  const laterGuards = [NOTHING];
  for (let i: int = 0; i < items.length; i++) {
    $append(guards, guardAt(compiler, items[items.length - 1 - i], follow));
    $append(laterGuards, either(guards[i], laterGuards[i]));
  }
  const exits: int[] = [];
  for (let i: int = items.length - 1; i > 0; i--) {
    const fork = emitFork(compiler, guards[i], laterGuards[i]);
    compileOptional(compiler, items[items.length - 1 - i], follow);
    $append(exits, emit(compiler, [RegExpOp.Jump, 0]));
    land(compiler, fork);
  }
  compileOptional(compiler, items[items.length - 1], follow);
  for (let i: int = 0; i < exits.length; i++) land(compiler, exits[i]);
}

function compileRun(compiler: Compiler, node: RepeatNode, set: PointSet, follow: Guard): void {
  const { min, max, greedy } = node.quantifier;
  const hasChoice = min < max && overlap(guardOfSet(set), follow);
  const op = !hasChoice ? RegExpOp.RunPossessive : greedy ? RegExpOp.Run : RegExpOp.RunLazy;
  emit(compiler, [op, setIndex(compiler, set), min, max, node === compiler.leadingRun ? 1 : 0]);
  emit(compiler, follow);
}

/** Chooses between the body, which comes next, and the exit. Returns the op that must land at the exit. */
function emitChoice(compiler: Compiler, greedy: boolean, bodyGuard: Guard, follow: Guard): int {
  if (greedy) return emitFork(compiler, bodyGuard, follow);
  const fork = emitFork(compiler, follow, bodyGuard);
  const exit = emit(compiler, [RegExpOp.Jump, 0]);
  land(compiler, fork);
  return exit;
}

function needsCounter({ min, max }: Quantifier, mayBeEmpty: boolean): boolean {
  if (max === UNBOUNDED) return min > (mayBeEmpty ? 0 : 1);
  return min > 0 || max > 1;
}

function compileIteration(compiler: Compiler, node: RepeatNode, counter: int, follow: Guard): void {
  const { body, quantifier, firstCapture, capturesEnd } = node;
  const start: int = body.minLength === 0 ? compiler.registerCount++ : NO_REGISTER;
  if (counter !== NO_REGISTER) emit(compiler, [RegExpOp.Increment, counter]);
  if (start !== NO_REGISTER) emit(compiler, [RegExpOp.Save, start]);
  if (quantifier.max > 1 && firstCapture < capturesEnd)
    emit(compiler, [RegExpOp.Clear, 2 * firstCapture, 2 * capturesEnd]);
  compileOptional(compiler, body, follow);
  if (start !== NO_REGISTER) emit(compiler, [RegExpOp.RequireProgress, start, counter, quantifier.min]);
}

function compileLoop(compiler: Compiler, node: RepeatNode, follow: Guard): void {
  const { code } = compiler;
  const { min, max, greedy } = node.quantifier;
  const bodyGuard = guardAt(compiler, node.body, follow);
  const counter: int = needsCounter(node.quantifier, node.body.minLength === 0)
    ? compiler.registerCount++
    : NO_REGISTER;
  let entry: int = -1;
  if (counter !== NO_REGISTER) emit(compiler, [RegExpOp.Clear, counter, counter + 1]);
  else if (min === 1) entry = emit(compiler, [RegExpOp.Jump, 0]);
  const head: int = code.length;
  if (counter !== NO_REGISTER) emit(compiler, [RegExpOp.Count, counter, min, max, 0, 0]);
  const exit = emitChoice(compiler, greedy, bodyGuard, follow);
  const body: int = code.length;
  if (entry >= 0) land(compiler, entry);
  compileIteration(compiler, node, counter, max > 1 ? either(bodyGuard, follow) : follow);
  if (max > 1 || counter !== NO_REGISTER) emit(compiler, [RegExpOp.Jump, head]);
  land(compiler, exit);
  if (counter === NO_REGISTER) return;
  code[head + 4] = body;
  code[head + 5] = code.length;
}

function compileRepeat(compiler: Compiler, node: RepeatNode, follow: Guard): void {
  if (node.quantifier.max === 0) return;
  const set = compiler.backward ? undefined : singleCharacterSet(node.body);
  if (set === undefined) compileLoop(compiler, node, follow);
  else compileRun(compiler, node, set, follow);
}

function compileCapture(compiler: Compiler, { body, index }: CaptureNode, follow: Guard): void {
  const op = compiler.optionalDepth > 0 || compiler.tree.hasBackReferences ? RegExpOp.Save : RegExpOp.Mark;
  const first: int = 2 * index + (compiler.backward ? 1 : 0);
  emit(compiler, [op, first]);
  compileNode(compiler, body, follow);
  emit(compiler, [op, first ^ 1]);
}

function compileLook(compiler: Compiler, { body, behind, negated }: LookNode): void {
  const set = behind ? undefined : singleCharacterSet(body);
  if (set !== undefined) {
    emit(compiler, [RegExpOp.Peek, setIndex(compiler, set), negated ? 0 : 1]);
    return;
  }
  const { backward, registerCount: register } = compiler;
  compiler.registerCount += 2;
  compiler.backward = behind;
  emit(compiler, [RegExpOp.LookStart, register]);
  const fork = negated ? emitFork(compiler, guardAt(compiler, body, ANYTHING), ANYTHING) : -1;
  compileOptional(compiler, body, ANYTHING);
  emit(compiler, [negated ? RegExpOp.LookReject : RegExpOp.LookAccept, register]);
  if (negated) land(compiler, fork);
  compiler.backward = backward;
}

// A reference to an unset capture matches nothing, so a name is a reference to each of its groups in turn.
function compileBackReference(compiler: Compiler, { target, ignoresCase }: BackReferenceNode): void {
  const captures = typeof target === "string" ? findGroup(compiler.tree.groups, target)!.captures : [target];
  for (let i: int = 0; i < captures.length; i++)
    emit(compiler, [RegExpOp.BackReference, captures[i], ignoresCase ? 1 : 0, compiler.backward ? 1 : 0]);
}

function compileNode(compiler: Compiler, node: Node, follow: Guard): void {
  if (node.type === NodeType.Character && !compiler.backward) return compileText(compiler, [node.point]);
  const set = singleCharacterSet(node);
  if (set !== undefined) {
    emit(compiler, [compiler.backward ? RegExpOp.SetBackward : RegExpOp.Set, setIndex(compiler, set)]);
    return;
  }
  switch (node.type) {
    case NodeType.Sequence:
      return compileSequence(compiler, node.items, follow);
    case NodeType.Alternation:
      return compileAlternation(compiler, node.items, follow);
    case NodeType.Repeat:
      return compileRepeat(compiler, node, follow);
    case NodeType.Capture:
      return compileCapture(compiler, node, follow);
    case NodeType.Look:
      return compileLook(compiler, node);
    case NodeType.BackReference:
      return compileBackReference(compiler, node);
    case NodeType.Anchor:
      emit(compiler, [node.op]);
      return;
    case NodeType.WordBoundary:
      emit(compiler, [RegExpOp.WordBoundary, setIndex(compiler, node.word), node.negated ? 0 : 1]);
  }
}

/** The first thing that every match goes through. */
function firstOf(node: Node): Node {
  if (node.type === NodeType.Capture) return firstOf(node.body);
  return node.type === NodeType.Sequence && node.items.length > 0 ? firstOf(node.items[0]) : node;
}

function startsAtTextStart(node: Node): boolean {
  const first = firstOf(node);
  if (first.type !== NodeType.Alternation) return first.type === NodeType.Anchor && first.op === RegExpOp.TextStart;
  for (let i: int = 0; i < first.items.length; i++) {
    if (!startsAtTextStart(first.items[i])) return false;
  }
  return true;
}

function leadingRunOf({ root, hasBackReferences }: Tree): Node | undefined {
  const first = firstOf(root);
  return first.type === NodeType.Repeat && first.quantifier.max === UNBOUNDED && !hasBackReferences ? first : undefined;
}

export function compilePattern(tree: Tree, flags: int): CompiledPattern {
  const { root, captureCount } = tree;
  const code: int[] = [];
  const compiler: Compiler = {
    code,
    sets: [],
    tree,
    leadingRun: leadingRunOf(tree),
    registerCount: 2 * captureCount,
    backward: false,
    optionalDepth: 0,
  };
  while (code.length < RegExpHeader.Size) $append(code, 0);
  compileNode(compiler, root, ANYTHING);
  emit(compiler, [RegExpOp.Match]);
  const guard = guardOf(root, ANYTHING);
  code[RegExpHeader.CaptureCount] = captureCount;
  code[RegExpHeader.RegisterCount] = compiler.registerCount;
  code[RegExpHeader.MinLength] = root.minLength;
  code[RegExpHeader.Anchored] = flags & Flag.Sticky || startsAtTextStart(root) ? 1 : 0;
  code[RegExpHeader.Unicode] = flags & Flag.EitherUnicode ? 1 : 0;
  code[RegExpHeader.FirstUnit] = onlyUnit(guard);
  for (let i: int = 0; i < RegExpGuard.Words; i++) code[RegExpHeader.FirstGuard + i] = guard[i];
  return compiler;
}
