// Seeded inputs, and a digest that stands for many results in one line.
let state = 0x2545f491;

export function below(bound: number): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % bound;
}

export function pick<T>(choices: readonly T[]): T {
  return choices[below(choices.length)];
}

export function digest(name: string, rounds: number, result: (round: number) => unknown): void {
  let hash = 0;
  for (let round = 0; round < rounds; round++) {
    const text = `${result(round)};`;
    for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  }
  console.log(name, hash);
}

export function attempt(action: () => unknown): string {
  try {
    return `${action()}`;
  } catch (error) {
    return `${(error as Error).name}: ${(error as Error).message}`;
  }
}
