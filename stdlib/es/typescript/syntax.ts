// What src/desugar calls for enums, `import x = require()` and computed keys of classes.

/** Only a number can be mapped back to its name. */
export function addEnumMember(object: Indexable, name: string, value: unknown): void {
  object[name] = value;
  if (typeof value !== "string") object[value as number] = name;
}

/** What `require` gives for the module with this namespace. */
export function requiredValue(namespace: Indexable): unknown {
  return "module.exports" in namespace ? namespace["module.exports"] : namespace;
}

export function toPropertyKey(value: unknown): string | symbol {
  const key = $toKey(value);
  return typeof key === "number" ? `${key}` : key;
}

/** A key that no reflection shows. */
export function hiddenKey(): symbol {
  return $newSymbol(undefined, true);
}
