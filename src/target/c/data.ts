// An image's data, as directives that the C compiler passes on to its assembler.
import { type Access, type Image, type Label, Relocation, type Section } from "../../lir/image.ts";
import { alignmentOf } from "../elf.ts";

const ATTRIBUTES: Partial<Record<Access, string>> = { constant: '"a"', zeroed: '"aw",@nobits' };

/** A literal for C or for the assembler. Text is taken as UTF-8. */
export function quoted(contents: string | Uint8Array): string {
  const latin1 = Buffer.from(contents).toString("latin1");
  return `"${latin1.replace(/[^ !#->@-[\]-~]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

function directivesOf(section: Section, labels: readonly Label[]): string[] {
  const { name, access, references, contents, length } = section;
  const lines = [
    `.pushsection ${name},${ATTRIBUTES[access] ?? '"aw"'}`,
    `.balign ${alignmentOf(section)}`,
    `${section.start.name}:`,
  ];
  let written = 0;
  for (const { at, relocation, label, addend } of references) {
    if (at > written) lines.push(`.ascii ${quoted(contents.subarray(written, at))}`);
    const isWide = relocation === Relocation.Absolute64;
    lines.push(
      `${isWide ? ".quad" : ".long"} ${label.name} + ${addend}${relocation === Relocation.Relative32 ? " - ." : ""}`,
    );
    written = at + (isWide ? 8 : 4);
  }
  lines.push(access === "zeroed" ? `.zero ${length}` : `.ascii ${quoted(contents.subarray(written))}`);
  for (const label of [section.start, ...labels]) {
    lines.push(`${label.isWeak ? ".weak" : ".globl"} ${label.name}`);
    if (label !== section.start) lines.push(`.set ${label.name}, ${section.start.name} + ${label.offset}`);
  }
  return [...lines, ".popsection"];
}

export function printData({ sections, labels }: Image): string {
  const all = [...labels.values()];
  const lines = sections
    .filter(({ length }) => length > 0)
    .flatMap((section) =>
      directivesOf(
        section,
        all.filter((label) => label.section === section),
      ),
    );
  return `__asm__(\n${lines.map((line) => `  ${quoted(`${line}\n`)}\n`).join("")}"");\n`;
}
