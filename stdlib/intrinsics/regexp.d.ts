// Regular expressions. The last match is the latest that succeeded, with any pattern; at first it is empty.

/** A matching program, as layout/regexp.ts describes it, with the tables of its sets. */
interface Matcher {
  readonly isMatcher: true;
}
/** Each set is an inversion list. The source and the flags name the C that the build may have made. @allocates */
declare function $newMatcher(
  code: readonly int[],
  sets: readonly (readonly int[])[],
  source: string,
  flags: int,
  usesLastIndex: boolean,
  isHidden: boolean,
): Matcher;
/** Makes the latest match of a pattern that is not hidden the last match again. @mutates */
declare function $recallVisibleMatch(): void;
/** Searches from `from`, which is in 0…length. Gives the end of the match, or -1. @mutates */
declare function $match(matcher: Matcher, text: string, from: int): int;

/** @reads */
declare function $matchedSubject(): string;
/** Sets RegExp.input, until the next match. @mutates */
declare function $assignInput(text: string): void;
/** @reads */
declare function $assignedInput(): string | undefined;
/** The whole match counts as one. @reads */
declare function $captureCount(): int;
/** -1 if the capture is unset. @reads */
declare function $captureStart(index: int): int;
/** @reads */
declare function $captureEnd(index: int): int;
/** @allocates */
declare function $captureText(index: int): string | undefined;
/** What `exec` gives for the last match, with undefined for its `groups`. */
declare function $matchResult(): (string | undefined)[];
/**
 * A copy of `model`, an object that has just the keys of the groups, with their values from `result`.
 * `captures` is a list of pairs: the position of a key, and a capture with that name.
 */
declare function $groupsLike(model: object, captures: readonly int[], result: readonly unknown[]): object;
/** Gives such a result its `groups`. @mutates */
declare function $setResultGroups(result: readonly unknown[], groups: unknown): void;

/** A RegExp with the standard prototype, a `lastIndex` of 0, and these in its slots. */
declare function $newRegExp(pattern: object, matcher: Matcher | undefined): object;
/** Matches a string once, as `exec` does, if the RegExp is plain and knows its matcher. Gives 1 or 0, or else -1. */
declare function $tryMatch(regexp: unknown, text: unknown): int;
/** For a plain RegExp. */
declare function $resetLastIndex(regexp: object): void;
/** Whether the value is a RegExp that no program could tell its standard methods are skipping steps for. */
declare function $isPlainRegExp(value: unknown): boolean;
/** @allocates */
declare function $patternHash(source: string): int;
