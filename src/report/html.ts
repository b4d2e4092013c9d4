// The report as one page of annotated source, with no script and nothing to fetch.
import { type FileReport, type Note, notesByLine } from "./report.ts";

const STYLE = `
:root { color-scheme: light dark; }
body { font: 14px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 72rem; padding: 0 1rem; }
h2 { font: 600 1rem ui-monospace, monospace; margin-top: 2rem; overflow-wrap: anywhere; }
.line { display: flex; font-family: ui-monospace, monospace; }
.line a { color: gray; flex: none; padding-right: 1rem; text-align: right; text-decoration: none; width: 3rem; }
.line code { font: inherit; overflow-wrap: anywhere; white-space: pre-wrap; }
.line:target { background: #fc03; }
.note { --hue: 215; background: hsl(var(--hue) 70% 50% / 0.1); border-left: 3px solid hsl(var(--hue) 70% 50%); }
.note { display: flex; margin: 1px 0 1px 4rem; overflow-wrap: anywhere; padding: 1px 0.5rem; }
.note b { flex: none; width: 6rem; }
.note i { display: block; opacity: 0.75; }
.fast, .loop, .inlined { --hue: 140; }
.guard, .barrier, .generic { --hue: 40; }
.call, .allocation, .box { --hue: 0; }
`;

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function noteHtml({ kind, text, advice }: Note): string {
  return `<div class="note ${kind}"><b>${kind}</b><span>${escape(text)}${advice ? `<i>${escape(advice)}</i>` : ""}</span></div>`;
}

function loopLinks({ path, notes }: FileReport, fileIndex: number): string[] {
  return notes
    .filter(({ kind }) => kind === "loop")
    .map(({ line, text }) => `<li><a href="#f${fileIndex}-${line}">${escape(path)}:${line}</a> ${escape(text)}</li>`);
}

function fileHtml(file: FileReport, fileIndex: number): string[] {
  const byLine = notesByLine(file);
  const lines = file.lines.flatMap((text, index) => {
    const id = `f${fileIndex}-${index + 1}`;
    const source = `<div class="line" id="${id}"><a href="#${id}">${index + 1}</a><code>${escape(text)}</code></div>`;
    return [source, ...(byLine.get(index + 1) ?? []).map(noteHtml)];
  });
  return [`<h2>${escape(file.path)}</h2>`, ...lines];
}

export function htmlPage(files: readonly FileReport[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>ingot optimization report</title>
<style>${STYLE}</style>
<h1>Optimization report</h1>
<p>The fast loops, with their variables and what is left in each:</p>
<ul>
${files.flatMap(loopLinks).join("\n") || "<li>None</li>"}
</ul>
${files.flatMap(fileHtml).join("\n")}
</html>
`;
}
