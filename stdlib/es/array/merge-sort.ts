// A stable, adaptive merge sort, after Tim Peters's: it finds the runs that are already in order, lengthens
// short ones by binary insertion, and gallops through a merge while one side keeps winning.
//
// A comparator may be inconsistent, so no index depends on its answers for staying in range. The comparisons
// are the ones that V8 makes, so that such a comparator gives the same order as under Node.

/** How many wins in a row start a gallop, and how long a gallop must be to have paid off. */
const MIN_GALLOP = 7;
/** Shorter input is sorted by insertion alone. */
const MIN_MERGE = 64;
/** Shorter input is not even searched for a run. */
const MIN_RUN_SEARCH = 8;

interface Sorting {
  readonly items: Values;
  /** Holds the shorter side of a merge. */
  readonly spare: Values;
  readonly compare: Callable;
  /** Falls while galloping pays off, and rises when it does not. */
  gallopAfter: int;
}

function precedes(compare: Callable, left: unknown, right: unknown): boolean {
  return +($call2(compare, undefined, left, right) as number) < 0;
}

// Returns the end of the run at `from`. A strictly descending one is reversed, which keeps the sort stable.
/** @fast */
function findRun(items: Values, from: int, limit: int, compare: Callable): int {
  if (from + 1 === limit) return limit;
  const descends = precedes(compare, $item(items, from + 1), $item(items, from));
  let end: int = from + 2;
  while (end < limit && precedes(compare, $item(items, end), $item(items, end - 1)) === descends) end++;
  for (let low: int = from, high: int = end - 1; descends && low < high; low++, high--) {
    const item = $item(items, low);
    $setItem(items, low, $item(items, high));
    $setItem(items, high, item);
  }
  return end;
}

/** @fast */
function extendRun(items: Values, from: int, sortedEnd: int, end: int, compare: Callable): void {
  for (let next = sortedEnd; next < end; next++) {
    const item = $item(items, next);
    let low: int = from;
    for (let high: int = next; low < high;) {
      const middle: int = low + ((high - low) >> 1);
      if (precedes(compare, item, $item(items, middle))) high = middle;
      else low = middle + 1;
    }
    $moveItems(items, low + 1, items, low, next - low);
    $setItem(items, low, item);
  }
}

/** Where a key goes among the items that equal it. */
enum Ties {
  Before,
  After,
}

function goesAfter(compare: Callable, key: unknown, item: unknown, ties: Ties): boolean {
  return ties === Ties.After ? !precedes(compare, key, item) : precedes(compare, item, key);
}

// The key's place in the run `from`…`to`, found by steps that double away from `hint`, and then by halving.
/** @fast */
function gallop(compare: Callable, key: unknown, run: Values, from: int, to: int, hint: int, ties: Ties): int {
  let low: int = from;
  let high: int = to;
  if (goesAfter(compare, key, $item(run, hint), ties)) {
    low = hint + 1;
    for (let step: int = 1; hint + step < high; step += step + 1) {
      if (goesAfter(compare, key, $item(run, hint + step), ties)) low = hint + step + 1;
      else high = hint + step;
    }
  } else {
    high = hint;
    for (let step: int = 1; hint - step >= low; step += step + 1) {
      if (goesAfter(compare, key, $item(run, hint - step), ties)) low = hint - step + 1;
      else high = hint - step;
    }
  }
  while (low < high) {
    const middle: int = low + ((high - low) >> 1);
    if (goesAfter(compare, key, $item(run, middle), ties)) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Merges from the front. The right run's first item is known to come first, and the left run's last item last.
/** @fast */
function mergeForwards(sorting: Sorting, from: int, middle: int, end: int): void {
  const { items, spare, compare } = sorting;
  const leftEnd: int = middle - from;
  $moveItems(spare, 0, items, from, leftEnd);
  let left: int = 0;
  let right: int = middle;
  let to: int = from;
  $setItem(items, to++, $item(items, right++));
  merging: while (right < end && left < leftEnd - 1) {
    const gallopAfter = sorting.gallopAfter;
    for (let leftWins: int = 0, rightWins: int = 0; leftWins + rightWins < gallopAfter;) {
      if (precedes(compare, $item(items, right), $item(spare, left))) {
        $setItem(items, to++, $item(items, right++));
        if (right === end) break merging;
        rightWins++;
        leftWins = 0;
      } else {
        $setItem(items, to++, $item(spare, left++));
        if (left === leftEnd - 1) break merging;
        leftWins++;
        rightWins = 0;
      }
    }
    sorting.gallopAfter++;
    for (let pays = true; pays;) {
      if (sorting.gallopAfter > 1) sorting.gallopAfter--;
      const leftWins = gallop(compare, $item(items, right), spare, left, leftEnd, left, Ties.After) - left;
      $moveItems(items, to, spare, left, leftWins);
      to += leftWins;
      left += leftWins;
      if (left >= leftEnd - 1) break merging;
      $setItem(items, to++, $item(items, right++));
      if (right === end) break merging;
      const rightWins = gallop(compare, $item(spare, left), items, right, end, right, Ties.Before) - right;
      $moveItems(items, to, items, right, rightWins);
      to += rightWins;
      right += rightWins;
      if (right === end) break merging;
      $setItem(items, to++, $item(spare, left++));
      if (left === leftEnd - 1) break merging;
      pays = leftWins >= MIN_GALLOP || rightWins >= MIN_GALLOP;
    }
    sorting.gallopAfter++;
  }
  $moveItems(items, to, items, right, end - right);
  $moveItems(items, to + end - right, spare, left, leftEnd - left);
}

// The mirror image of `mergeForwards`. Here `left`, `right` and `to` each lie just past their next item.
/** @fast */
function mergeBackwards(sorting: Sorting, from: int, middle: int, end: int): void {
  const { items, spare, compare } = sorting;
  let left: int = middle;
  let right: int = end - middle;
  let to: int = end;
  $moveItems(spare, 0, items, middle, right);
  $setItem(items, --to, $item(items, --left));
  merging: while (left > from && right > 1) {
    const gallopAfter = sorting.gallopAfter;
    for (let leftWins: int = 0, rightWins: int = 0; leftWins + rightWins < gallopAfter;) {
      if (precedes(compare, $item(spare, right - 1), $item(items, left - 1))) {
        $setItem(items, --to, $item(items, --left));
        if (left === from) break merging;
        leftWins++;
        rightWins = 0;
      } else {
        $setItem(items, --to, $item(spare, --right));
        if (right === 1) break merging;
        rightWins++;
        leftWins = 0;
      }
    }
    sorting.gallopAfter++;
    for (let pays = true; pays;) {
      if (sorting.gallopAfter > 1) sorting.gallopAfter--;
      const leftWins = left - gallop(compare, $item(spare, right - 1), items, from, left, left - 1, Ties.After);
      to -= leftWins;
      left -= leftWins;
      $moveItems(items, to, items, left, leftWins);
      if (left === from) break merging;
      $setItem(items, --to, $item(spare, --right));
      if (right === 1) break merging;
      const rightWins = right - gallop(compare, $item(items, left - 1), spare, 0, right, right - 1, Ties.Before);
      to -= rightWins;
      right -= rightWins;
      $moveItems(items, to, spare, right, rightWins);
      if (right <= 1) break merging;
      $setItem(items, --to, $item(items, --left));
      if (left === from) break merging;
      pays = leftWins >= MIN_GALLOP || rightWins >= MIN_GALLOP;
    }
    sorting.gallopAfter++;
  }
  $moveItems(items, from + right, items, from, left - from);
  $moveItems(items, from, spare, 0, right);
}

/** Merges two neighbouring runs, leaving out the items at either end that are already in place. */
function mergeRuns(sorting: Sorting, first: int, middle: int, last: int): void {
  const { items, compare } = sorting;
  const from = gallop(compare, $item(items, middle), items, first, middle, first, Ties.After);
  if (from === middle) return;
  const end = gallop(compare, $item(items, middle - 1), items, middle, last, last - 1, Ties.Before);
  if (end === middle) return;
  if (middle - from <= end - middle) mergeForwards(sorting, from, middle, end);
  else mergeBackwards(sorting, from, middle, end);
}

/** A length under MIN_MERGE that divides `count` into a power of two of runs, or slightly fewer. */
function minRunLength(count: int): int {
  let length = count;
  let remainder: int = 0;
  for (; length >= MIN_MERGE; length >>>= 1) remainder |= length & 1;
  return length + remainder;
}

/** Merges the runs on either side of `bounds[at]`. Run i lies between `bounds[i]` and `bounds[i + 1]`. */
function removeBound(sorting: Sorting, bounds: int[], at: int): void {
  mergeRuns(sorting, bounds[at - 1], bounds[at], bounds[at + 1]);
  $spliceElements(bounds, at, 1, []);
}

function isLongerThanNextTwo(bounds: int[], run: int): boolean {
  return run < 0 || bounds[run + 1] - bounds[run] > bounds[run + 3] - bounds[run + 1];
}

/** Merges until each waiting run is longer than the next two together, or until there is one run if `finishes`. */
function balanceRuns(sorting: Sorting, bounds: int[], finishes: boolean): void {
  while (bounds.length > 2) {
    const last: int = bounds.length - 2;
    const lastLength = bounds[last + 1] - bounds[last];
    if (finishes || !isLongerThanNextTwo(bounds, last - 2) || !isLongerThanNextTwo(bounds, last - 3))
      removeBound(sorting, bounds, last > 1 && bounds[last - 1] - bounds[last - 2] < lastLength ? last - 1 : last);
    else if (bounds[last] - bounds[last - 1] <= lastLength) removeBound(sorting, bounds, last);
    else return;
  }
}

/** Returns the end of the run that it has made at `from`. */
function makeRun(items: Values, from: int, count: int, minLength: int, compare: Callable): int {
  const found = findRun(items, from, count, compare);
  const wanted = from + minLength < count ? from + minLength : count;
  if (found >= wanted) return found;
  extendRun(items, from, found, wanted, compare);
  return wanted;
}

/** Sorts the first `count` items. */
export function mergeSort(items: Values, count: int, compare: Callable): void {
  if (count < MIN_RUN_SEARCH) return extendRun(items, 0, 1, count, compare);
  const minLength = minRunLength(count);
  let end = makeRun(items, 0, count, minLength, compare);
  if (end === count) return;
  const sorting: Sorting = { items, spare: $newValues(count >>> 1, undefined), compare, gallopAfter: MIN_GALLOP };
  const bounds: int[] = [0, end];
  while (end < count) {
    end = makeRun(items, end, count, minLength, compare);
    $append(bounds, end);
    balanceRuns(sorting, bounds, false);
  }
  balanceRuns(sorting, bounds, true);
}
