// One bar a program: ingot's time over the best peer's, on a logarithmic axis with 1 as the baseline.
import { ratioOf } from "./results.js";

const [WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT] = [760, 230, 50, 56, 18];

export function chart(rows) {
  const bars = rows.map((row) => ({ ...row, ratio: ratioOf(row, "ingot") }));
  const powers = bars.flatMap(({ ratio }) => (ratio ? [Math.log2(ratio)] : []));
  const [least, most] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
  const xOf = (ratio) => Math.round(LEFT + ((Math.log2(ratio) - least) / (most - least)) * (WIDTH - LEFT - RIGHT));
  const bottom = TOP + bars.length * ROW_HEIGHT;
  const text = (x, y, anchor, content) => `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;

  const grid = Array.from({ length: most - least + 1 }, (_, index) => 2 ** (least + index)).flatMap((ratio) => [
    `<path d="M${xOf(ratio)} ${TOP - 4}V${bottom}" stroke="${ratio === 1 ? "#333" : "#ddd"}"/>`,
    text(xOf(ratio), TOP - 10, "middle", ratio < 1 ? `1/${1 / ratio}` : ratio),
  ]);
  const marks = bars.flatMap(({ group, name, ratio, results }, index) => {
    const y = TOP + index * ROW_HEIGHT;
    const label = text(LEFT - 40, y + 12, "end", `${group}/${name}`);
    if (!ratio) return [label, text(xOf(1) + 4, y + 12, "start", results.ingot.fault ?? "no peer")];
    const [from, to] = [xOf(Math.min(ratio, 1)), xOf(Math.max(ratio, 1))];
    return [
      label,
      `<rect x="${from}" y="${y + 2}" width="${to - from}" height="13" fill="${ratio <= 1 ? "#2b7bba" : "#d9730d"}"/>`,
      ratio <= 1 ? text(from - 4, y + 12, "end", ratio.toFixed(2)) : text(to + 4, y + 12, "start", ratio.toFixed(2)),
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 12}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
${text(WIDTH / 2, 20, "middle", "ingot's time over the best peer's. To the left of 1, ingot is faster.")}
${[...grid, ...marks].join("\n")}
</svg>
`;
}
