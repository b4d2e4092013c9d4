// Operands that only their uses speak for, and results that are predicted for each caller, turn out to be something else.
const last = (list) => list[list.length - 1];

function checksum(record) {
  let sum = 0;
  for (let i = 0; i < record.items.length; i++) sum = (sum + record.items[i] - record.bias) & 0xffff;
  return sum;
}

function position(record) {
  let total = 0;
  for (let i = 0; i < record.items.length; i++) total = record.items[i] + i * 0.5;
  return total;
}

for (const odd of ["3", "0.5", '"7"', "null", "true", "[4]", "9007199254740993", "-0"]) {
  const record = JSON.parse(`{ "items": [1, 2, ${odd}], "bias": ${odd} }`);
  console.log(odd, checksum(record), position(record));
}

const [counts, names] = [[1, 2], ["a", "b"]];
for (const odd of [3, 0.25, "c", undefined]) {
  Reflect.set(counts, 1, odd);
  let sum = 0;
  for (let i = 0; i < 20; i++) sum += last(counts) + last(names).length;
  console.log(sum);
}
