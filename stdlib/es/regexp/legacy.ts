// The accessors of RegExp that tell of the last match, such as RegExp.$1.

function capture(index: int): string {
  $recallVisibleMatch();
  return index < $captureCount() ? ($captureText(index) ?? "") : "";
}

/** Assigning to any of them but `input` does nothing. */
export function ignore(_value: unknown): void {}

export function input(): string {
  $recallVisibleMatch();
  return $assignedInput() ?? $matchedSubject();
}

export function setInput(value: unknown): void {
  const text = `${value}`;
  $recallVisibleMatch();
  $assignInput(text);
}

export function lastMatch(): string {
  return capture(0);
}

export function lastParen(): string {
  $recallVisibleMatch();
  return $captureCount() > 1 ? capture($captureCount() - 1) : "";
}

export function leftContext(): string {
  $recallVisibleMatch();
  return $substring($matchedSubject(), 0, $captureStart(0));
}

export function rightContext(): string {
  $recallVisibleMatch();
  const subject = $matchedSubject();
  return $substring(subject, $captureEnd(0), subject.length);
}

export function capture1(): string {
  return capture(1);
}

export function capture2(): string {
  return capture(2);
}

export function capture3(): string {
  return capture(3);
}

export function capture4(): string {
  return capture(4);
}

export function capture5(): string {
  return capture(5);
}

export function capture6(): string {
  return capture(6);
}

export function capture7(): string {
  return capture(7);
}

export function capture8(): string {
  return capture(8);
}

export function capture9(): string {
  return capture(9);
}
