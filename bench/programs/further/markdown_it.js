// Renders generated Markdown with markdown-it.
import MarkdownIt from "markdown-it";
import { mix, pick, randomInt, repeat, times, word, words } from "./support/inputs.js";

const phrase = () => pick([`**${words(2)}**`, `_${word()}_`, `\`${word()}()\``, `[${word()}](/${word()}.html)`, words(8)]);
const line = () => times(2 + randomInt(5), phrase).join(" ");
const block = () =>
  pick([
    `## ${words(3)}`,
    times(4, () => `- ${line()}`).join("\n"),
    `> ${line()}`,
    `| a | b |\n|---|---|\n| ${word()} | ${phrase()} |`,
    times(3, line).join("\n"),
  ]);
const documents = times(20, () => times(60, block).join("\n\n"));
const markdown = new MarkdownIt();

repeat(700, (round) => mix(markdown.render(documents[round % documents.length])));
