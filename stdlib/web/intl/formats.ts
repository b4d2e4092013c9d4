// The classes of Intl that are another way to call `localeCompare` and `toLocaleString`, which know only English.
import { notImplemented } from "../../host/errors.ts";
import { Call, type FileResult } from "../../node/system/calls.ts";

const LOCALE = "en-US";

function requireEnglish(type: string, locales: string | string[] | undefined): void {
  const [first = LOCALE] = [locales].flat();
  if (!/^en(-US)?$/i.test(first)) throw notImplemented(`Intl.${type} for ${first}`);
}

/** Each can be called with or without `new`, and has its method bound to it. */
function formatterClass<Options>(name: string, methodName: string, bind: (options?: Options) => Function): Function {
  function Formatter(locales?: string | string[], given?: Options): object {
    requireEnglish(name, locales);
    const options = { ...given } as Options;
    const zone = name === "DateTimeFormat" ? { timeZone: (options as Indexable).timeZone ?? localZone() } : {};
    return Object.create((new.target ?? Formatter).prototype, {
      [methodName]: { value: bind(options) },
      resolvedOptions: { value: () => ({ locale: LOCALE, ...options, ...zone }) },
    });
  }
  return Object.defineProperty(Formatter, "name", { value: name });
}

function localZone(): string {
  const target = $fileCall([Call.ReadLink, "/etc/localtime"]) as FileResult;
  const zone =
    $getVariable("TZ") || (typeof target === "number" ? "" : $decodeUtf8(new Uint8Array(target), 0, target.byteLength));
  return zone.replace(/^:?(.*zoneinfo\/)?(Etc\/(?=UTC))?/, "") || "UTC";
}

export const Collator = formatterClass<Intl.CollatorOptions>(
  "Collator",
  "compare",
  (options) => (left: unknown, right: unknown) => `${left}`.localeCompare(`${right}`, LOCALE, options),
);

export const NumberFormat = formatterClass<Intl.NumberFormatOptions>(
  "NumberFormat",
  "format",
  (options) => (value: unknown) =>
    ((typeof value === "bigint" ? value : Number(value)) as number).toLocaleString(LOCALE, options),
);

export const DateTimeFormat = formatterClass<Intl.DateTimeFormatOptions>("DateTimeFormat", "format", (options = {}) => {
  const { hour, minute, second, timeStyle } = options;
  const method = hour || minute || second || timeStyle ? "toLocaleString" : "toLocaleDateString";
  return (time: Date | number = Date.now()) => new Date(time)[method](LOCALE, options);
});
