// Counts the primes below a limit with the sieve of Eratosthenes.
const limit = process.argv.length > 2 ? +process.argv[2] : 50_000_000;

function countPrimes(below: number): number {
  const composite = new Uint8Array(below);
  let count = 0;
  for (let candidate = 2; candidate < below; candidate++) {
    if (composite[candidate]) continue;
    count++;
    for (let multiple = candidate * candidate; multiple < below; multiple += candidate) composite[multiple] = 1;
  }
  return count;
}

console.log(`There are ${countPrimes(limit)} primes below ${limit}.`);
