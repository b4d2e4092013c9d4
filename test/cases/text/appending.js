// Strings that are appended to share a buffer; no string may see what is appended to another.
let text = "the beginning of it all:";
const stages = [];
for (let i = 0; i < 400; i++) {
  text += i === 300 ? "€" : i % 97 === 0 ? "long ".repeat(200) : i;
  if (i % 7 === 0) stages.push(text + "?", text + "!", text + text, text);
  if (i % 31 === 0) stages.push(Object.keys({ [text]: 1 })[0]);
}
let hash = 0;
for (const stage of stages) {
  for (let i = 0; i < stage.length; i++) hash = (hash * 31 + stage.charCodeAt(i)) | 0;
}
console.log(stages.length, text.length, hash);

// Reads in between see each append.
let log = "";
let sum = 0;
for (let i = 0; i < 20000; i++) {
  log += i % 10;
  sum += log.charCodeAt(i >> 1);
}
console.log(log.length, sum);
