import postcss from "postcss";
import { SourceMapConsumer } from "source-map-js";

const toRem = {
  postcssPlugin: "to-rem",
  Declaration(declaration) {
    declaration.value = declaration.value.replace(/(\d+)px/g, (_, pixels) => `${pixels / 16}rem`);
  },
};
const css = "a { margin: 8px 24px }\n@media print {\n  b { top: 4px !important; /* note */ }\n}";
const result = await postcss([toRem]).process(css, { from: "in.css", to: "out.css", map: { inline: false } });
console.log(result.css, result.map.toJSON().mappings);
console.log(new SourceMapConsumer(result.map.toJSON()).originalPositionFor({ line: 3, column: 7 }));
