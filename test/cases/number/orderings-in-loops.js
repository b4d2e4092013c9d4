// Generic code compares and converts numbers in line, and must agree with the runtime on everything else.
/* oxlint-disable use-isnan */
const values = JSON.parse('[0, -1, 3, 0.5, -2.5, 1e300, "2", "a", null, true]');
values.push(-0, NaN, Infinity, -Infinity, undefined, 2n, { valueOf: () => 0.5 });
for (const left of values) {
  let row = "";
  for (const right of values) row += ` ${+(left < right)}${+(left <= right)}${+(left > right)}${+(left >= right)}`;
  row += ` ${+(left < 0.5)}${+(1.5 >= left)}${+(left > 1)}${+(left <= NaN)}${+!(left >= undefined)}`;
  console.log(row, typeof left === "bigint" ? "" : [+left, isNaN(left), isFinite(left)]);
}
