// A boolean that is known at build time still counts as 0 or 1 in arithmetic.
function mix(count: number) {
  // The checker allows no arithmetic on booleans.
  const [yes, no]: any[] = [true, false];
  const isNumber: any = typeof count === "number";
  const on: any = true;
  const bytes = new Uint8Array(2);
  let product = 3;
  let sum = 0.5;
  for (let i = 0; i < count; i++) {
    product *= on;
    sum += on + yes + no + isNumber + Math.max(on, 0) + (i << on);
    bytes[i & 1] = on;
  }
  return [product, sum, ...bytes];
}

console.log(mix(100).join());
