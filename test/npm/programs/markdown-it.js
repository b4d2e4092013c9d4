import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ linkify: true, typographer: true });
console.log(
  markdown.render('# "Title" &copy;\n\n- *a* **b** `c`\n- see example.com/é -- now\n\n| x | y |\n|--|-:|\n| 1 | 2 |'),
);
