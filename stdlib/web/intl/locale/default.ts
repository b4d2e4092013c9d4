// The default locale, which ICU takes from the environment.

let known: string | undefined;

/** From a name such as "de_DE.UTF-8@euro". */
function fromPosixName(name: string): string {
  const [, base, modifier] = /^([^.@]*)[^@]*(?:@(\w*))?/.exec(name)!;
  if (base === "C" || base === "POSIX") return "en-US";
  const [, language, region] = /^([a-z]{2,3})(?:[_-]([a-z]{2}|\d{3}))?$/i.exec(base) ?? [];
  if (!language) return "und";
  const current = { iw: "he", in: "id", ji: "yi" }[language] ?? language.toLowerCase();
  const variant = modifier && (modifier.length < 5 ? `x-lvariant-${modifier}` : modifier).toLowerCase();
  return [current, region?.toUpperCase(), variant].filter(Boolean).join("-");
}

/** There may be no data for it. */
export function defaultLocale(): string {
  return (known ??= fromPosixName(
    $getVariable("LC_ALL") ?? $getVariable("LC_MESSAGES") ?? $getVariable("LANG") ?? "C",
  ));
}

export function withDefaultLocale<Result>(locale: string, work: () => Result): Result {
  const usual = known;
  known = locale;
  try {
    return work();
  } finally {
    known = usual;
  }
}
