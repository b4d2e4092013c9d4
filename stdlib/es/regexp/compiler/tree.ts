// The syntax tree of a pattern. The flags are already applied: a set holds every case that it matches.
import { RegExpOp } from "../../../../layout/regexp.ts";
import { isSurrogate, unitCount } from "../../string/code-points.ts";
import type { PointSet } from "../../unicode/point-set.ts";

/** The count of a quantifier that has no limit. */
export const UNBOUNDED = 0x7fffffff;

export enum NodeType {
  Character,
  Set,
  Sequence,
  Alternation,
  Repeat,
  Capture,
  Look,
  Anchor,
  WordBoundary,
  BackReference,
}

interface NodeOf<Type extends NodeType> {
  readonly type: Type;
  /** A lower bound on the code units that it takes. */
  readonly minLength: int;
}

export type CharacterNode = NodeOf<NodeType.Character> & { readonly point: int };
export type SetNode = NodeOf<NodeType.Set> & { readonly set: PointSet };
export type ListNode = NodeOf<NodeType.Sequence | NodeType.Alternation> & { readonly items: readonly Node[] };
export type CaptureNode = NodeOf<NodeType.Capture> & { readonly body: Node; readonly index: int };
export type AnchorNode = NodeOf<NodeType.Anchor> & { readonly op: RegExpOp };
export type BoundaryNode = NodeOf<NodeType.WordBoundary> & { readonly word: PointSet; readonly negated: boolean };

export interface Quantifier {
  readonly min: int;
  readonly max: int;
  readonly greedy: boolean;
}

export interface RepeatNode extends NodeOf<NodeType.Repeat> {
  readonly body: Node;
  readonly quantifier: Quantifier;
  /** The captures in the body, which each iteration clears. */
  readonly firstCapture: int;
  readonly capturesEnd: int;
}

export interface LookNode extends NodeOf<NodeType.Look> {
  readonly body: Node;
  readonly behind: boolean;
  readonly negated: boolean;
}

export interface BackReferenceNode extends NodeOf<NodeType.BackReference> {
  /** A name may belong to several groups, of which at most one is set. */
  readonly target: int | string;
  readonly ignoresCase: boolean;
}

export type Node =
  | CharacterNode
  | SetNode
  | ListNode
  | RepeatNode
  | CaptureNode
  | LookNode
  | AnchorNode
  | BoundaryNode
  | BackReferenceNode;

export interface NamedGroup {
  readonly name: string;
  readonly captures: int[];
}

export interface Tree {
  readonly root: Node;
  /** The whole match counts as one. */
  readonly captureCount: int;
  readonly groups: readonly NamedGroup[];
  readonly hasBackReferences: boolean;
}

export function findGroup(groups: readonly NamedGroup[], name: string): NamedGroup | undefined {
  for (let i: int = 0; i < groups.length; i++) {
    if (groups[i].name === name) return groups[i];
  }
  return undefined;
}

export function bounded(count: number): int {
  return count < UNBOUNDED ? count : UNBOUNDED;
}

export function characterNode(point: int): Node {
  // As a set, a lone surrogate cannot match half of a pair in a text that is read as code points.
  if (isSurrogate(point)) return { type: NodeType.Set, minLength: 1, set: [point, point + 1] };
  return { type: NodeType.Character, minLength: unitCount(point), point };
}

export function setNode(set: PointSet): Node {
  return set.length === 2 && set[0] + 1 === set[1] ? characterNode(set[0]) : { type: NodeType.Set, minLength: 1, set };
}

/** The code points that a node of one character matches; undefined for any other node. */
export function setOf(node: Node): PointSet | undefined {
  if (node.type === NodeType.Character) return [node.point, node.point + 1];
  return node.type === NodeType.Set ? node.set : undefined;
}

export function sequenceNode(items: Node[]): Node {
  if (items.length === 1) return items[0];
  let minLength: int = 0;
  for (let i: int = 0; i < items.length; i++) minLength = bounded(minLength + items[i].minLength);
  return { type: NodeType.Sequence, minLength, items };
}

export function alternationNode(items: Node[]): Node {
  if (items.length === 1) return items[0];
  let minLength: int = UNBOUNDED;
  for (let i: int = 0; i < items.length; i++) {
    if (items[i].minLength < minLength) minLength = items[i].minLength;
  }
  return { type: NodeType.Alternation, minLength, items };
}

export function repeatNode(body: Node, quantifier: Quantifier, firstCapture: int, capturesEnd: int): Node {
  const minLength = bounded(body.minLength * quantifier.min);
  return { type: NodeType.Repeat, minLength, body, quantifier, firstCapture, capturesEnd };
}

export function anchorNode(atStart: boolean, multiline: boolean): Node {
  const ofLine = atStart ? RegExpOp.LineStart : RegExpOp.LineEnd;
  const ofText = atStart ? RegExpOp.TextStart : RegExpOp.TextEnd;
  return { type: NodeType.Anchor, minLength: 0, op: multiline ? ofLine : ofText };
}
