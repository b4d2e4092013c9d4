// International domain names. This is CommonJS so that the tables are read only when a name needs them.
interface Tr46 {
  toASCII(domain: string, options: object): string | null;
  toUnicode(domain: string, options: object): { domain: string };
}

declare function require(name: "tr46"): Tr46;

const OPTIONS = { checkBidi: true, checkJoiners: true };

export = {
  toAscii: (domain: string): string | undefined => require("tr46").toASCII(domain, OPTIONS) ?? undefined,
  toUnicode: (domain: string): string => require("tr46").toUnicode(domain, OPTIONS).domain,
};
