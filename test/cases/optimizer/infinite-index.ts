// An inlined built-in has paths, never taken, on which this constant would be an integer.
function replaceAt(values: number[]): string {
  let outcome = "";
  for (let round = 0; round < 3; round++) {
    try {
      outcome = values.with(-Infinity, 7).join();
    } catch (error) {
      outcome = (error as Error).name;
    }
  }
  return outcome;
}
console.log(replaceAt([1, 2, 3]));
