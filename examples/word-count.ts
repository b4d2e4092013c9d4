// A command-line tool: prints the most frequent words of some files, or of standard input.
import { readFileSync } from "node:fs";

function countWords(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (const [word] of text.toLowerCase().matchAll(/\p{L}+/gu)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

try {
  const args = process.argv.slice(2);
  const top = args[0] === "--top" ? Number(args.splice(0, 2)[1]) : 10;
  const files = args.length > 0 ? args : [0];
  const counts = countWords(files.map((file) => readFileSync(file, "utf8")));
  const ranked = [...counts].toSorted(([, a], [, b]) => b - a);
  for (const [word, count] of ranked.slice(0, top)) console.log(`${String(count).padStart(7)} ${word}`);
} catch (error) {
  console.error(`${(error as Error).message}\nUsage: word-count [--top N] [FILE...]`);
  process.exitCode = 1;
}
