// JSON text.

/** Throws a SyntaxError for bad text. With `asSources`, each primitive is given as the text that spells it. */
declare function $parseJson(text: string, asSources: boolean): unknown;
/** `allowedKeys` is the list from an array replacer. */
declare function $stringifyJson(
  value: unknown,
  replacer: Callable | undefined,
  allowedKeys: string[] | undefined,
  gap: string,
): string | undefined;
