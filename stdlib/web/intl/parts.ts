// What `formatToParts` gives, and what `format` joins.

export interface Part {
  type: string;
  value: string;
  unit?: string;
  source?: string;
}

export function literal(value: string): Part {
  return { type: "literal", value };
}

export function textOf(parts: readonly Part[]): string {
  let text = "";
  for (let i = 0; i < parts.length; i++) text += parts[i].value;
  return text;
}

/** Copies the parts, without the empty ones, and with neighbouring literals as one. */
export function tidy(parts: readonly Part[]): Part[] {
  const result: Part[] = [];
  for (const part of parts) {
    const last = result.at(-1);
    const continues = last?.type === "literal" && part.type === "literal";
    if (continues && last.source === part.source && last.unit === part.unit) last.value += part.value;
    else if (part.value !== "") result.push({ ...part });
  }
  return result;
}

export function fromSource(source: string, parts: readonly Part[]): Part[] {
  return parts.map(({ type, value }) => ({ type, value, source }));
}

/** Puts each list of parts in the place of its `{0}` or `{1}`. `around` makes the parts for the text between. */
export function fillParts(
  pattern: string,
  values: readonly (readonly Part[])[],
  around: (text: string) => Part | Part[] = literal,
): Part[] {
  return pattern.split(/\{(\d)\}/).flatMap((piece, index) => (index % 2 === 0 ? around(piece) : values[Number(piece)]));
}
