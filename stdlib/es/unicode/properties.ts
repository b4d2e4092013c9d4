// Unicode's properties, by the names that a property escape may use.
import { decodeMap, decodeSet, entriesNamed } from "./decode.ts";
import { combine, type PointSet, SetOperation } from "./point-set.ts";
import {
  BINARY_PROPERTIES,
  EMOJI_SEQUENCES,
  GENERAL_CATEGORIES,
  SCRIPT_EXTENSIONS,
  SCRIPTS,
} from "./tables/properties.ts";

const generalCategories = $packedText(GENERAL_CATEGORIES);
const binaryProperties = $packedText(BINARY_PROPERTIES);
const scriptExtensions = $packedText(SCRIPT_EXTENSIONS);
const scripts = $packedText(SCRIPTS);
const emojiSequences = $packedText(EMOJI_SEQUENCES);

function setNamed(directory: string, name: string): PointSet | undefined {
  const entries = entriesNamed(directory, name);
  return entries.length === 0 ? undefined : decodeSet(entries[0]);
}

/** A general category or a binary property. */
export function loneProperty(name: string): PointSet | undefined {
  return setNamed(generalCategories, name) ?? setNamed(binaryProperties, name);
}

export function propertyWithValue(name: string, value: string): PointSet | undefined {
  if (name === "gc" || name === "General_Category") return setNamed(generalCategories, value);
  const script = setNamed(scripts, value);
  if (script === undefined || name === "sc" || name === "Script") return script;
  if (name !== "scx" && name !== "Script_Extensions") return undefined;
  return combine(script, setNamed(scriptExtensions, value)!, SetOperation.SymmetricDifference);
}

/** The members of a property of strings, as code points. Empty if there is no such property. */
export function propertyOfStrings(name: string): int[][] {
  const members: int[][] = [];
  const entries = entriesNamed(emojiSequences, name);
  for (let i: int = 0; i < entries.length; i++) {
    const { values } = decodeMap(entries[i]);
    for (let j: int = 0; j < values.length; j++) $append(members, values[j]);
  }
  return members;
}
