// The tables behind property escapes.
import { createRequire } from "node:module";
import propertyAliases from "unicode-property-aliases-ecmascript";
import valueAliases from "unicode-property-value-aliases-ecmascript";
import { pointsOf } from "./characters.js";
import { encodeDirectory, encodeMap, encodeSet } from "./encode.js";

const require = createRequire(import.meta.url);
const valuesByProperty = require("regenerate-unicode-properties");
const load = (property, value) => require(`regenerate-unicode-properties/${property}/${value}.js`);

export const UNICODE_VERSION = require("regenerate-unicode-properties/unicode-version.js");

function directoryOf(property, aliases, pointsFor = (value) => load(property, value).characters) {
  return encodeDirectory(
    valuesByProperty.get(property).map((value) => {
      const names = [...aliases].filter(([, canonical]) => canonical === value).map(([alias]) => alias);
      return [[value, ...names], encodeSet(pointsFor(value).toArray())];
    }),
  );
}

function extensionDifference(script) {
  const [own, extended] = ["Script", "Script_Extensions"].map((property) => load(property, script).characters);
  return extended.clone().remove(own).add(own.clone().remove(extended));
}

function emojiSequences() {
  const parts = valuesByProperty.get("Property_of_Strings").filter((name) => name !== "RGI_Emoji");
  return encodeDirectory(
    parts.map((name) => {
      const { characters, strings } = load("Property_of_Strings", name);
      const sequences = [...characters.toArray().map((point) => [point]), ...strings.toSorted().map(pointsOf)];
      return [[name, "RGI_Emoji"], encodeMap(sequences.entries())];
    }),
  );
}

export function propertyTables() {
  const scripts = valueAliases.get("Script");
  return [
    [
      "GENERAL_CATEGORIES",
      "A directory of sets.",
      directoryOf("General_Category", valueAliases.get("General_Category")),
    ],
    ["BINARY_PROPERTIES", "A directory of sets.", directoryOf("Binary_Property", propertyAliases)],
    ["SCRIPTS", "A directory of sets.", directoryOf("Script", scripts)],
    [
      "SCRIPT_EXTENSIONS",
      "A directory of sets: where each script's extension differs from the script.",
      directoryOf("Script", scripts, extensionDifference),
    ],
    ["EMOJI_SEQUENCES", "A directory of maps, whose values are the strings of each property.", emojiSequences()],
  ];
}
