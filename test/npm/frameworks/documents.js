import { section } from "./section.js";

const PAGE =
  '<h1>Menu</h1><ul id="list"><li class="dear">cod <b>4.50</b></li><li><a href="javascript:go()" onclick="go()">peas</a></li></ul>';

await section("cheerio", async () => {
  const $ = (await import("cheerio")).load(PAGE);
  $("li:not(.dear)").addClass("cheap").find("a").removeAttr("onclick");
  console.log(
    $("li")
      .map((_, item) => $(item).text())
      .get(),
    $("#list").html(),
  );
});

await section("jsdom", async () => {
  const { JSDOM } = await import("jsdom");
  const script = "<style>.dear { color: red }</style><script>function go() { document.title = 'clicked'; }</script>";
  const { window } = new JSDOM(script + PAGE, { runScripts: "dangerously", url: "http://localhost/menu?day=1" });
  const { document } = window;
  const changed = new Promise((resolve) =>
    new window.MutationObserver(resolve).observe(document.body, { childList: true }),
  );
  document.querySelector("li > a").onclick();
  document.body.append(document.createElement("hr"));
  console.log(document.title, window.getComputedStyle(document.querySelector(".dear")).color, window.location.search);
  console.log((await changed)[0].addedNodes[0].outerHTML);
  window.close();
});

await section("sanitize-html", async () =>
  console.log((await import("sanitize-html")).default(`${PAGE}<script>bad()</script>`)),
);

await section("turndown", async () =>
  console.log(new (await import("turndown")).default({ headingStyle: "atx" }).turndown(PAGE)),
);

await section("highlight.js", async () => {
  const { default: hljs } = await import("highlight.js/lib/common");
  console.log(hljs.highlight("def f(x):\n  return f'{x!r}' # why", { language: "python" }).value);
  console.log(hljs.highlightAuto("SELECT name FROM users WHERE id IN (1, 2) ORDER BY name;").language);
});

await section("katex", async () => {
  const { default: katex } = await import("katex");
  console.log(katex.renderToString(String.raw`\sum_{i=1}^n \frac{\sqrt{i}}{2}`, { output: "mathml" }));
  console.log(katex.renderToString(String.raw`x^2`, { output: "html" }));
});

await section("xml2js", async () => {
  const { Builder, parseStringPromise } = await import("xml2js");
  const tree = await parseStringPromise(
    '<menu day="1"><dish>cod &amp; chips</dish><dish><![CDATA[<peas>]]></dish></menu>',
  );
  console.log(JSON.stringify(tree), new Builder().buildObject(tree));
});

await section("archiver and jszip", async () => {
  const [{ ZipArchive }, { default: JSZip }, { buffer }] = [
    await import("archiver"),
    await import("jszip"),
    await import("node:stream/consumers"),
  ];
  const archive = new ZipArchive().append(PAGE.repeat(100), { name: "pages/menu.html" }).append("é", { name: "é.txt" });
  const [bytes] = await Promise.all([buffer(archive), archive.finalize()]);
  const zip = await JSZip.loadAsync(bytes, { checkCRC32: true });
  console.log(Object.keys(zip.files), (await zip.file("pages/menu.html").async("string")).length, bytes.length < 1000);
});

await section("exceljs", async () => {
  const { default: Excel } = await import("exceljs");
  const written = new Excel.Workbook();
  written.addWorksheet("Menu").addRows([
    ["cod", 4.5, new Date(0)],
    ["total", { formula: "SUM(B1)", result: 4.5 }],
  ]);
  const read = await new Excel.Workbook().xlsx.load(await written.xlsx.writeBuffer());
  read.getWorksheet("Menu").eachRow((row) => console.log(row.values));
});

await section("pdf-lib", async () => {
  const { PDFDocument, StandardFonts } = await import("pdf-lib");
  const written = await PDFDocument.create({ updateMetadata: false });
  const font = await written.embedFont(StandardFonts.TimesRoman);
  written.addPage([200, 100]).drawText("Menu", { font, size: 20 });
  written.setTitle("Café");
  const read = await PDFDocument.load(await written.save());
  console.log(read.getTitle(), read.getPage(0).getSize(), font.widthOfTextAtSize("Menu", 20));
});

await section("qrcode", async () => {
  const { default: qrcode } = await import("qrcode");
  console.log(await qrcode.toString("menu", { type: "utf8", margin: 0 }));
  const png = await qrcode.toBuffer("menu");
  console.log(png.toString("latin1", 1, 4), png.readUInt32BE(16));
});
