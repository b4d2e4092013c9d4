import { parse as parseCsv } from "csv-parse";
import { XMLBuilder, XMLParser } from "fast-xml-parser";
import { DomUtils, parseDocument } from "htmlparser2";
import ini from "ini";
import JSON5 from "json5";
import Mustache from "mustache";
import * as parse5 from "parse5";

const html = "<ul><li class=a>one &amp; two<li>&eacute;<table><td>x</ul>";
console.log(parse5.serialize(parse5.parse(html)));
console.log(DomUtils.getElementsByTagName("li", parseDocument(html)).map((item) => DomUtils.textContent(item)));

const tree = new XMLParser({ ignoreAttributes: false }).parse('<a id="1"><b>2</b><b><![CDATA[<c>]]></b></a>');
console.log(tree, new XMLBuilder({ ignoreAttributes: false }).build(tree));

for await (const row of parseCsv('name,count\n"a, ""b""",1\r\né,2\n', {
  columns: true,
  cast: true,
  record_delimiter: ["\n", "\r\n"],
}))
  console.log(row);

const settings = JSON5.parse("{section: {hex: 0x10, list: ['a', 'b',], /* note */}}");
console.log(JSON5.stringify(settings), ini.parse(ini.stringify(settings)));
console.log(Mustache.render("{{#list}}<{{.}}>{{/list}} {{tag}}", { list: [1, 2], tag: "<b>" }));
