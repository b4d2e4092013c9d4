// Appending copies more than the piece into spare room. No string that shares the buffer may show it.
const pieces = ["", "a", "é", "\u0100", "0123456789".repeat(3), "x".repeat(32), "y".repeat(33)];
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

let mismatches = 0;
for (let round = 0; round < 300; round++) {
  const kept = [["", []]];
  for (let step = 0; step < 60; step++) {
    const [start, parts] = random(5) ? kept.at(-1) : kept[random(kept.length)];
    const own = start.slice(-1 - random(32));
    const piece = random(4) ? pieces[random(round % 2 ? pieces.length : 3)] + pieces[4 + random(3)].slice(random(34)) : own;
    kept.push([start + piece, [...parts, piece]]);
  }
  for (const [text, parts] of kept) if (text !== parts.join("")) mismatches++;
}
console.log(mismatches, seed);
