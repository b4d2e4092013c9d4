// BigInt agrees with Node on operands that stress carries, at sizes on both sides of each algorithm's threshold.
/* oxlint-disable oxc/number-arg-out-of-range -- the errors are under test */
import { attempt, below, digest, pick } from "./random.ts";

const EDGE_LIMBS = [0n, 1n, 2n ** 63n, 2n ** 63n - 1n, 2n ** 64n - 1n, 2n ** 64n - 2n];

function operand(maxLimbs: number): bigint {
  const edgeShare = pick([0, 5, 10]);
  const favourite = pick(EDGE_LIMBS);
  let value = 0n;
  for (let count = below(maxLimbs + 1); count > 0; count--) {
    const random = (BigInt(below(2 ** 32)) << 32n) + BigInt(below(2 ** 32));
    value = (value << 64n) | (below(10) >= edgeShare ? random : below(8) ? favourite : pick(EDGE_LIMBS));
  }
  if (below(2)) value >>= BigInt(below(64));
  return below(2) ? value : -value;
}

function hex(...values: bigint[]): string {
  let text = "";
  for (const value of values) text += `${value.toString(16)} `;
  return text;
}

for (const [limbs, rounds] of [[1, 2000], [3, 2000], [12, 1000], [90, 200], [400, 40]]) {
  digest(`arithmetic ${limbs}`, rounds, () => {
    const a = operand(limbs);
    const b = operand(limbs) || 1n;
    const near = a * b + BigInt(below(3) - 1);
    return hex(a + b, a - b, a * b, a / b, a % b, near / b, near % b, ((b << BigInt(64 * below(limbs + 1))) - 1n) / b);
  });
  digest(`bits ${limbs}`, rounds, () => {
    const a = operand(limbs);
    const b = operand(limbs);
    const bits = pick([below(64 * limbs + 70), 64 * below(limbs + 2)]);
    return hex(a & b, a | b, a ^ b, ~a, a << BigInt(bits), a >> BigInt(bits), BigInt.asIntN(bits, a), BigInt.asUintN(bits, a));
  });
  digest(`conversions ${limbs}`, rounds, () => {
    const a = operand(limbs);
    const rounded = Number(a);
    const parsed = hex(BigInt(`${a}`), BigInt(`0o${(a * a).toString(8)}`));
    return `${a} ${a.toString(2 + below(35))} ${parsed} ${rounded} ${a < rounded} ${a == rounded} ${a >= operand(limbs)}`;
  });
}
digest("powers", 300, () => operand(2) ** BigInt(below(40)));

const loose: any[] = [1, 1.5, "1", " 0x1 ", "1.0", "", true, null, undefined, NaN, -Infinity, Object(1n)];
for (const other of loose) console.log(`${other}: ${1n == other} ${1n < other} ${other <= 1n} ${attempt(() => BigInt(other))}`);
console.log(attempt(() => 1n + loose[0]));
console.log(attempt(() => +loose[11]));
console.log(attempt(() => loose[11] >>> loose[11]));
console.log(attempt(() => 1n % 0n));
console.log(attempt(() => 2n ** -1n));
console.log(attempt(() => 1n << (2n ** 40n)));
console.log(attempt(() => BigInt.asUintN(-1, 1n)));
console.log(attempt(() => 1n.toString(1)));
console.log(`${-1n >> (2n ** 70n)} ${(-1n) ** (2n ** 70n + 1n)} ${BigInt(1e25)} ${(-(10n ** 22n)).toLocaleString()}`);
