// The methods of String.prototype that rest on Unicode's tables. The locale is always en-US.
import { rangeError } from "../error/create.ts";
import { toObject } from "../operations.ts";
import { changeCase } from "../unicode/case.ts";
import { collate, type Collation, Sensitivity } from "../unicode/collate.ts";
import { normalizeText } from "../unicode/normalize.ts";
import { receiverText } from "./coerce.ts";

const DEFAULT_COLLATION: Collation = { sensitivity: Sensitivity.Variant, numeric: false };

/** @fast */
export function toLowerCase(this: unknown): string {
  return changeCase(receiverText(this, "toLowerCase"), false);
}

/** @fast */
export function toUpperCase(this: unknown): string {
  return changeCase(receiverText(this, "toUpperCase"), true);
}

export function toLocaleLowerCase(this: unknown): string {
  return changeCase(receiverText(this, "toLocaleLowerCase"), false);
}

export function toLocaleUpperCase(this: unknown): string {
  return changeCase(receiverText(this, "toLocaleUpperCase"), true);
}

export function normalize(this: unknown, form?: unknown): string {
  const text = receiverText(this, "normalize");
  const name = form === undefined ? "NFC" : `${form}`;
  const composed = name === "NFC" || name === "NFKC";
  if (!composed && name !== "NFD" && name !== "NFKD")
    throw rangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  return normalizeText(text, composed, name === "NFKC" || name === "NFKD");
}

function toSensitivity(option: unknown): Sensitivity {
  const name = option === undefined ? "variant" : `${option}`;
  if (name === "base") return Sensitivity.Base;
  if (name === "accent") return Sensitivity.Accent;
  if (name === "case") return Sensitivity.Case;
  if (name === "variant") return Sensitivity.Variant;
  throw rangeError(`Value ${name} out of range for String.prototype.localeCompare options property sensitivity`);
}

function toCollation(options: unknown): Collation {
  const { numeric, sensitivity } = toObject(options);
  return { sensitivity: toSensitivity(sensitivity), numeric: !!numeric };
}

/** @fast */
export function localeCompare(this: unknown, that: unknown, _locales?: unknown, options?: unknown): int {
  const text = receiverText(this, "localeCompare");
  return collate(text, `${that}`, options === undefined ? DEFAULT_COLLATION : toCollation(options));
}
