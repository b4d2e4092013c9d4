// Patterns: all that RegExp objects with one source and flags share. Each is compiled on its first match.
import { syntaxError } from "../error/create.ts";
import type { Template } from "../string/template.ts";
import { compilePattern } from "./compiler/compile.ts";
import { Flag, parseFlags } from "./compiler/flags.ts";
import { parsePattern } from "./compiler/parse.ts";
import type { NamedGroup, Tree } from "./compiler/tree.ts";

export interface Pattern {
  readonly source: string;
  /** As they were written. */
  readonly flagLetters: string;
  readonly flags: int;
  /** It belongs to the library, so RegExp.$1 and its kin do not tell of its matches. */
  readonly isHidden: boolean;
  readonly nextInBucket: Pattern | undefined;
  /** Kept from the check of the syntax until the first match. */
  tree: Tree | undefined;
  matcher: Matcher | undefined;
  /** Known once there is a matcher. Undefined if no group has a name. */
  groups: readonly NamedGroup[] | undefined;
  groupsModel: GroupsModel | undefined;
  /** The last one that was used with the pattern. */
  template: Template | undefined;
}

/** What `$groupsLike` needs. */
export interface GroupsModel {
  readonly object: object;
  readonly captures: readonly int[];
}

const BUCKET_COUNT = 1024;
/** The cache starts afresh when its sources, with this much for each entry, add up to MAX_CACHED_SIZE. */
const ENTRY_SIZE = 128;
const MAX_CACHED_SIZE = 2 ** 19;

let buckets = $newValues(BUCKET_COUNT, undefined);
let cachedSize: int = 0;

function addPattern(
  source: string,
  flagLetters: string,
  bucket: int,
  isKnownValid: boolean,
  isHidden: boolean,
): Pattern {
  const flags = parseFlags(flagLetters);
  if (flags < 0) throw syntaxError(`Invalid flags supplied to RegExp constructor '${flagLetters}'`);
  const tree = isKnownValid ? undefined : parsePattern(source, flags, syntaxError);
  if (cachedSize > MAX_CACHED_SIZE) {
    buckets = $newValues(BUCKET_COUNT, undefined);
    cachedSize = 0;
  }
  cachedSize += ENTRY_SIZE + source.length;
  const pattern: Pattern = {
    source,
    flagLetters,
    flags,
    isHidden,
    nextInBucket: $item<Pattern | undefined>(buckets, bucket),
    tree,
    matcher: undefined,
    groups: undefined,
    groupsModel: undefined,
    template: undefined,
  };
  $setItem(buckets, bucket, pattern);
  return pattern;
}

/** Throws a SyntaxError for a bad source or flags. The build has checked those of a literal. */
export function findPattern(source: string, flagLetters: string, isKnownValid: boolean, isHidden = false): Pattern {
  const bucket: int = $patternHash(source) & (BUCKET_COUNT - 1);
  for (let found = $item<Pattern | undefined>(buckets, bucket); found !== undefined; found = found.nextInBucket) {
    if (found.source === source && found.flagLetters === flagLetters && found.isHidden === isHidden) return found;
  }
  return addPattern(source, flagLetters, bucket, isKnownValid, isHidden);
}

function buildMatcher(pattern: Pattern): Matcher {
  const tree = pattern.tree ?? parsePattern(pattern.source, pattern.flags, syntaxError);
  const { code, sets } = compilePattern(tree, pattern.flags);
  pattern.tree = undefined;
  pattern.groups = tree.groups.length === 0 ? undefined : tree.groups;
  const usesLastIndex = (pattern.flags & (Flag.Global | Flag.Sticky)) !== 0;
  return (pattern.matcher = $newMatcher(code, sets, pattern.source, pattern.flags, usesLastIndex, pattern.isHidden));
}

export function matcherOf(pattern: Pattern): Matcher {
  return pattern.matcher ?? buildMatcher(pattern);
}
