import { applyPatch, createPatch, diffWords } from "diff";

const before = "one\ntwo\nthree\nfour\n";
const after = "one\n2\nthree\nfour\nfive";
const patch = createPatch("list.txt", before, after);
console.log(patch, applyPatch(before, patch) === after, diffWords("the quick fox", "the slow fox"));
