// The layout of console.table.
import { Kind } from "../../../layout/kinds.ts";
import { previewCollection, previewIterator, yieldsEntries } from "../../es/collection/iterator.ts";
import { isArray, isObject } from "../../es/operations.ts";
import { isTypedArray } from "../../es/typed-array/view.ts";
import { inspect } from "../inspect/inspect.ts";
import { displayWidth } from "../inspect/width.ts";
import { join, max, repeat, spaces } from "../text.ts";

interface Column {
  readonly heading: string;
  readonly cells: (string | undefined)[];
}

type Show = (value: unknown) => string;

function draw(columns: Column[]): string {
  const rowCount = columns[0].cells.length;
  const rules: string[] = [];
  const rows: string[] = [];
  for (let row = 0; row <= rowCount; row++) $append(rows, "│");
  for (let i = 0; i < columns.length; i++) {
    const { heading, cells } = columns[i];
    const textAt = (row: int): string => (row === 0 ? heading : (cells[row - 1] ?? ""));
    let width = 0;
    for (let row = 0; row <= rowCount; row++) width = max(width, displayWidth(textAt(row)));
    for (let row = 0; row <= rowCount; row++)
      rows[row] += ` ${textAt(row)}${spaces(width - displayWidth(textAt(row)))} │`;
    $append(rules, repeat("─", width + 2));
  }
  rows[0] += `\n├${join(rules, "┼")}┤`;
  return `┌${join(rules, "┬")}┐\n${join(rows, "\n")}\n└${join(rules, "┴")}┘`;
}

function iterationColumns(items: unknown[], arePairs: boolean, show: Show): Column[] {
  const column = (heading: string, cellOf: (item: unknown[], index: int) => unknown): Column => {
    const cells: string[] = [];
    for (let i = 0; i < items.length; i++) $append(cells, show(cellOf(items[i] as unknown[], i)));
    return { heading, cells };
  };
  const indices = column("(iteration index)", (_, index) => index);
  if (!arePairs) return [indices, column("Values", (item) => item)];
  return [indices, column("Key", (pair) => pair[0]), column("Values", (pair) => pair[1])];
}

function propertyColumns(data: Indexable, chosen: string[] | undefined, show: Show): Column[] {
  const indices = $enumerableOwnKeys(data);
  // An object puts the headings in the order that Node has them: numbers first.
  const cellsByKey = $createObject(null) as Record<string, string[]>;
  const primitives: string[] = [];
  for (let row = 0; row < indices.length; row++) {
    const item = data[indices[row]];
    if (!isObject(item) && chosen === undefined) primitives[row] = show(item);
    const keys = chosen ?? (isObject(item) ? $enumerableOwnKeys(item) : []);
    for (let i = 0; i < keys.length; i++)
      (cellsByKey[keys[i]] ??= [])[row] = isObject(item) && $hasOwn(item, keys[i]) ? show(item[keys[i]]) : "";
  }
  const columns: Column[] = [{ heading: "(index)", cells: indices }];
  const headings = $enumerableOwnKeys(cellsByKey);
  for (let i = 0; i < headings.length; i++) $append(columns, { heading: headings[i], cells: cellsByKey[headings[i]] });
  if (primitives.length > 0) $append(columns, { heading: "Values", cells: primitives });
  return columns;
}

export function formatTable(data: Indexable, chosen: string[] | undefined, colors: boolean): string {
  const show = (value: unknown): string => {
    const isList = isArray(value) || isTypedArray(value);
    const isLarge = typeof value === "object" && value !== null && !isList && $enumerableOwnKeys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, colors });
  };
  const kind = $kindOf(data);
  if (kind === Kind.Map || kind === Kind.Set)
    return draw(iterationColumns(previewCollection(data, Infinity), kind === Kind.Map, show));
  if (kind === Kind.MapIterator || kind === Kind.SetIterator)
    return draw(
      iterationColumns(previewIterator(data, Infinity), kind === Kind.MapIterator && yieldsEntries(data), show),
    );
  return draw(propertyColumns(data, chosen, show));
}
