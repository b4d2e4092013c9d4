// A switch on strings compares pointers, so a tag that is made at run time must still find its case.
function weigh(tag: string): number {
  switch (tag) {
    case "leaf":
      return 1;
    case "branch":
      return 2;
    case " ":
      return 3;
    case "a_tag_that_is_long_enough_a_rope":
      return 4;
    case "7":
      return 5;
    default:
      return 0;
  }
}

const parts = ["le", "af", "a_tag_that_is_long_", "enough_a_rope"];
const tags = ["leaf", parts[0] + parts[1], "€branch".slice(1), "a b"[1], parts[2] + parts[3], String(7), 7, "x".repeat(99), null];
let weights: number[] = [];
for (let round = 0; round < 3; round++) weights = tags.map((tag) => weigh(tag as string));
console.log(weights.join());
