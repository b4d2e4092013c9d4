// A number's digits and exponent in each notation.
import { type Decimal, shifted } from "./decimal.ts";
import { applyPrecision, type Notation, type Precision, type Rounded } from "./precision.ts";
import type { CompactForms } from "./symbols.ts";

export interface Scaled {
  readonly rounded: Rounded;
  readonly exponent: int;
}

export function compactFormsAt(forms: readonly CompactForms[], magnitude: int): CompactForms {
  return forms[Math.max(0, Math.min(magnitude, forms.length - 1))];
}

/** `forms` is needed only for the compact notation. @fast */
export function scale(
  value: Decimal,
  precision: Precision,
  notation: Notation,
  forms: readonly CompactForms[],
): Scaled {
  if (notation === "standard" || value.digits === "") return { rounded: applyPrecision(value, precision), exponent: 0 };
  const scaledFor = (magnitude: int): Scaled => {
    let exponent = notation === "engineering" ? Math.floor(magnitude / 3) * 3 : magnitude;
    if (notation === "compact") exponent = compactFormsAt(forms, magnitude).exponent;
    return { rounded: applyPrecision(shifted(value, -exponent), precision), exponent };
  };
  const first = scaledFor(value.point - 1);
  // Rounding may carry it to the next power of ten, as from 999.9K to 1M.
  const { digits, point } = first.rounded.value;
  return digits === "" || point + first.exponent === value.point ? first : scaledFor(value.point);
}
