// Reading UTF-16 as code points. A surrogate with no partner stands for itself.

export const MAX_CODE_POINT = 0x10ffff;

export function isLeadSurrogate(unit: int): boolean {
  return unit >> 10 === 0x36;
}

export function isTrailSurrogate(unit: int): boolean {
  return unit >> 10 === 0x37;
}

export function isSurrogate(point: int): boolean {
  return point >> 11 === 0x1b;
}

export function combineSurrogates(lead: int, trail: int): int {
  return ((lead - 0xd7c0) << 10) + (trail & 0x3ff);
}

/** `index` must be in range. */
export function readCodePoint(text: string, index: int): int {
  const unit = $stringUnit(text, index);
  if (!isLeadSurrogate(unit) || index + 1 === text.length) return unit;
  const next = $stringUnit(text, index + 1);
  return isTrailSurrogate(next) ? combineSurrogates(unit, next) : unit;
}

export function unitCount(point: int): int {
  return point > 0xffff ? 2 : 1;
}

/** @fast */
export function codePointsOf(text: string): int[] {
  const points: int[] = [];
  for (let index: int = 0; index < text.length;) {
    const point = readCodePoint(text, index);
    $append(points, point);
    index += unitCount(point);
  }
  return points;
}

/** @fast */
export function textOfCodePoints(points: readonly int[]): string {
  const builder = $newBuilder();
  for (let i: int = 0; i < points.length; i++) $addCodePoint(builder, points[i]);
  return $builtText(builder);
}
