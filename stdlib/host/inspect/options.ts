// The options of `inspect`, its colours, and the state of one inspection.
import { Attr } from "../../../layout/kinds.ts";
import { isObject } from "../../es/operations.ts";

export interface InspectOptions {
  showHidden: boolean;
  depth: number | null;
  colors: boolean;
  customInspect: boolean;
  showProxy: boolean;
  maxArrayLength: number | null;
  maxStringLength: number | null;
  breakLength: number;
  compact: boolean | number;
  sorted: boolean | ((left: string, right: string) => number);
  getters: boolean | "get" | "set";
  numericSeparator: boolean;
}

export type Style = (text: string, kind: string) => string;

export interface Inspection {
  /** What a custom inspect method is given, but for its depth. It includes the caller's unknown options. */
  readonly options: InspectOptions;
  depth: number;
  /** How much text has been made at each indentation. */
  readonly lengths: Record<int, int | undefined>;
  readonly maxItems: number;
  readonly style: Style;
  /** The objects that are being shown, outermost first. */
  readonly ancestors: object[];
  /** The objects that contain themselves, in the order of their labels. */
  readonly circular: object[];
  indentation: int;
  /** The level of the object that was opened last. */
  lastLevel: number;
}

export const defaultOptions: InspectOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

const COLOR_ALIASES: Record<string, string> = {
  grey: "gray",
  blackBright: "gray",
  bgGrey: "bgGray",
  bgBlackBright: "bgGray",
  faint: "dim",
  crossedout: "strikethrough",
  strikeThrough: "strikethrough",
  crossedOut: "strikethrough",
  conceal: "hidden",
  swapColors: "inverse",
  swapcolors: "inverse",
  doubleUnderline: "doubleunderline",
};

function createColors(): Record<string, int[] | undefined> {
  const table = $createObject(null) as Record<string, int[]>;
  const effects = ["reset", "bold", "dim", "italic", "underline", "blink", "inverse", "hidden", "strikethrough"];
  const starts = [0, 1, 2, 3, 4, 5, 7, 8, 9];
  for (let i = 0; i < effects.length; i++) table[effects[i]] = [starts[i], i === 0 ? 0 : i === 1 ? 22 : starts[i] + 20];
  table.doubleunderline = [21, 24];
  const hues = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
  const capitalized = (name: string): string =>
    $stringFromUnit($stringUnit(name, 0) - 32) + $substring(name, 1, name.length);
  const addHues = (isBright: boolean): void => {
    const nameOf = (i: int): string => (!isBright ? hues[i] : i === 0 ? "gray" : `${hues[i]}Bright`);
    for (let i = 0; i < hues.length; i++) table[nameOf(i)] = [(isBright ? 90 : 30) + i, 39];
    for (let i = 0; i < hues.length; i++) table[`bg${capitalized(nameOf(i))}`] = [(isBright ? 100 : 40) + i, 49];
  };
  addHues(false);
  table.framed = [51, 54];
  table.overlined = [53, 55];
  addHues(true);
  const aliases = $enumerableOwnKeys(COLOR_ALIASES);
  for (let i = 0; i < aliases.length; i++)
    $defineData(table, aliases[i], table[COLOR_ALIASES[aliases[i]]], Attr.Hidden);
  return table;
}

/** The codes that turn each colour on and off. */
export const colors = createColors();

export const styles: Record<string, unknown> = {
  __proto__: null,
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

function withColor(text: string, kind: string): string {
  const style = styles[kind];
  if (typeof style === "function") return `${style(text)}`;
  const codes = style === undefined ? undefined : colors[style as string];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

export function withoutColor(text: string): string {
  return text;
}

export function startInspection(given: unknown): Inspection {
  const options: InspectOptions & { stylize?: Style } = isObject(given)
    ? { ...defaultOptions, ...given }
    : defaultOptions;
  return {
    options,
    depth: options.depth === null ? Infinity : options.depth,
    maxItems: options.maxArrayLength === null ? Infinity : options.maxArrayLength < 0 ? 0 : options.maxArrayLength,
    style: options.colors ? withColor : (options.stylize ?? withoutColor),
    lengths: [],
    ancestors: [],
    circular: [],
    indentation: 0,
    lastLevel: 0,
  };
}
