// Intl.Segmenter.
import { requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { Options, tagInstances } from "./options.ts";
import { GRAPHEME } from "./segments/graphemes.ts";
import { SENTENCE } from "./segments/sentences.ts";
import { isWordLike, WORD_OR_OTHER } from "./segments/words.ts";

type Granularity = "grapheme" | "word" | "sentence";

interface Segment {
  segment: string;
  index: int;
  input: string;
  isWordLike?: boolean;
}

const PATTERNS = { grapheme: GRAPHEME, word: WORD_OR_OTHER, sentence: SENTENCE };

function textAt(input: string, index: int, granularity: Granularity): string {
  const pattern = PATTERNS[granularity];
  pattern.lastIndex = index;
  return pattern.exec(input)![0];
}

function segmentAt(input: string, index: int, granularity: Granularity): Segment {
  const segment = textAt(input, index, granularity);
  return granularity === "word"
    ? { segment, index, input, isWordLike: isWordLike(segment) }
    : { segment, index, input };
}

class SegmentIterator extends Iterator<Segment> {
  readonly #input: string;
  readonly #granularity: Granularity;
  #index = 0;

  constructor(input: string, granularity: Granularity) {
    super();
    this.#input = input;
    this.#granularity = granularity;
  }

  next(): IteratorResult<Segment, undefined> {
    if (this.#index >= this.#input.length) return { value: undefined, done: true };
    const value = segmentAt(this.#input, this.#index, this.#granularity);
    this.#index += value.segment.length;
    return { value, done: false };
  }
}

class Segments {
  readonly #input: string;
  readonly #granularity: Granularity;

  constructor(input: string, granularity: Granularity) {
    this.#input = input;
    this.#granularity = granularity;
  }

  containing(given: unknown): Segment | undefined {
    const input = this.#input;
    const position = Math.trunc(+(given as number)) || 0;
    if (position < 0 || position >= input.length) return undefined;
    for (let start = 0, end; ; start = end) {
      end = start + textAt(input, start, this.#granularity).length;
      if (position < end) return segmentAt(input, start, this.#granularity);
    }
  }

  [Symbol.iterator](): SegmentIterator {
    return new SegmentIterator(this.#input, this.#granularity);
  }
}

export class Segmenter {
  readonly #locale: string;
  readonly #granularity: Granularity;

  constructor(locales: unknown = undefined, given?: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.strict(given, "Intl.Segmenter");
    options.checkMatcher();
    this.#locale = resolveLocale(requested).locale;
    this.#granularity = options.choice("granularity", ["grapheme", "word", "sentence"]) ?? "grapheme";
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("Segmenter", locales, options);
  }

  resolvedOptions(): object {
    return { locale: this.#locale, granularity: this.#granularity };
  }

  segment(text: unknown): Segments {
    const granularity = this.#granularity;
    return new Segments(`${text}`, granularity);
  }
}

tagInstances(Segmenter);
tagInstances(SegmentIterator, "Segmenter String Iterator");
