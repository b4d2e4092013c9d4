import ora from "ora";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import yargs from "yargs";

const parser = yargs()
  .scriptName("tool")
  .locale("en")
  .version("1.2.3")
  .wrap(60)
  .command("copy <from> [to]", "Copy a file to somewhere else, with a description long enough to wrap", (command) =>
    command.option("depth", { alias: "d", type: "number", default: 1 }).option("mode", { choices: ["a", "b"] }),
  )
  .strict();
for (const line of ["copy x -d 3", "copy x --mode c", "--help"])
  parser.parse(line, (error, { from, depth }, output) => console.log(error?.message, from, depth, output));

ora({ text: "working", stream: process.stdout }).start().succeed("done");
console.log(
  stringWidth("古池や \u001b[1mfrog\u001b[22m 🐸"),
  JSON.stringify(wrapAnsi("\u001b[31ma red line of text\u001b[39m", 8)),
);
