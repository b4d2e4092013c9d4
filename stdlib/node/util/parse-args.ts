// util.parseArgs.
import { invalidType, requireString } from "../../host/errors.ts";
import { processObject } from "../../host/process/process.ts";
import { invalidValue, requireArray, requireBoolean, requireObject, typeError } from "../internal/errors.ts";

interface Option {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  default?: unknown;
}

interface Config {
  args: string[];
  options: Record<string, Option>;
  strict: boolean;
  allowPositionals: boolean;
  allowNegative: boolean;
  tokens: boolean;
}

interface OptionToken {
  kind: "option";
  name: string;
  rawName: string;
  index: int;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

type Token =
  | OptionToken
  | { kind: "positional"; index: int; value: string }
  | { kind: "option-terminator"; index: int };

function checkOption(option: Option, path: string): void {
  requireObject(option, path);
  const { type, short, multiple, default: fallback } = option;
  if (type !== "string" && type !== "boolean") throw invalidType(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(option, "short")) {
    requireString(short, `${path}.short`);
    if (short.length !== 1) throw invalidValue(`${path}.short`, short, "must be a single character");
  }
  if (Object.hasOwn(option, "multiple")) requireBoolean(multiple, `${path}.multiple`);
  if (fallback === undefined) return;
  const check: (value: unknown, name: string) => void = type === "string" ? requireString : requireBoolean;
  if (!multiple) return check(fallback, `${path}.default`);
  requireArray(fallback, `${path}.default`);
  fallback.forEach((item, index) => check(item, `${path}.default[${index}]`));
}

function complete(given: Partial<Config>): Config {
  const strict = given.strict ?? true;
  const config = {
    args: given.args ?? (processObject as { argv: string[] }).argv.slice(2),
    options: given.options ?? {},
    strict,
    allowPositionals: given.allowPositionals ?? !strict,
    allowNegative: given.allowNegative ?? false,
    tokens: given.tokens ?? false,
  };
  requireArray(config.args, "args");
  for (const flag of ["strict", "allowPositionals", "tokens", "allowNegative"] as const)
    requireBoolean(config[flag], flag);
  requireObject(config.options, "options");
  for (const [name, option] of Object.entries(config.options)) checkOption(option, `options.${name}`);
  return config;
}

function optionNamed({ options }: Config, name: string): Option | undefined {
  return Object.hasOwn(options, name) ? options[name] : undefined;
}

function tokenize(config: Config): Token[] {
  const { args, options } = config;
  const tokens: Token[] = [];
  const takesValue = (name: string): boolean => optionNamed(config, name)?.type === "string";
  let index = 0;
  const addOption = (name: string, rawName: string, inline: string | undefined): void => {
    const start = index;
    const value = inline ?? (takesValue(name) && index + 1 < args.length ? args[++index] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: "option", name, rawName, index: start, value, inlineValue });
  };
  for (let isPastOptions = false; index < args.length; index++) {
    const arg = args[index];
    if (isPastOptions || arg.length < 2 || arg[0] !== "-") {
      tokens.push({ kind: "positional", index, value: arg });
    } else if (arg === "--") {
      tokens.push({ kind: "option-terminator", index });
      isPastOptions = true;
    } else if (arg[1] === "-") {
      const equals = arg.indexOf("=", 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      addOption(rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = Object.keys(options).find((long) => options[long].short === arg[at]) ?? arg[at];
        addOption(name, `-${arg[at]}`, takesValue(name) && at + 1 < arg.length ? arg.slice(at + 1) : undefined);
        if (takesValue(name)) break;
      }
    }
  }
  return tokens;
}

function usageError(code: string, message: string): object {
  return typeError(`ERR_PARSE_ARGS_${code}`, message);
}

function checkUsage(config: Config, token: OptionToken): void {
  const { rawName, value, inlineValue } = token;
  const isNegated = config.allowNegative && token.name.startsWith("no-") && !optionNamed(config, token.name);
  const name = isNegated ? token.name.slice(3) : token.name;
  const option = optionNamed(config, name);
  if (option === undefined || (isNegated && option.type !== "boolean")) {
    const advice =
      ". To specify a positional argument starting with a '-', place it at the end of the command after '--', " +
      `as in '-- ${JSON.stringify(rawName)}`;
    throw usageError("UNKNOWN_OPTION", `Unknown option '${rawName}'${config.allowPositionals ? advice : ""}`);
  }
  const spellings = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  if (option.type === "string" && value === undefined)
    throw usageError("INVALID_OPTION_VALUE", `Option '${spellings} <value>' argument missing`);
  if (option.type === "boolean" && value !== undefined)
    throw usageError("INVALID_OPTION_VALUE", `Option '${spellings}' does not take an argument`);
  if (inlineValue !== false || value!.length < 2 || value![0] !== "-") return;
  const example = rawName.startsWith("--") ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  throw usageError(
    "INVALID_OPTION_VALUE",
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function store(config: Config, token: OptionToken, values: Indexable): void {
  const isNegated = config.allowNegative && token.name.startsWith("no-") && token.value === undefined;
  if (isNegated) token.name = token.name.slice(3);
  const { name } = token;
  const value = token.value ?? !isNegated;
  if (name === "__proto__") return;
  if (optionNamed(config, name)?.multiple) ((values[name] ??= []) as unknown[]).push(value);
  else values[name] = value;
}

export function parseArgs(given: Partial<Config> = {}): object {
  const config = complete(given);
  const tokens = tokenize(config);
  const values = Object.create(null) as Indexable;
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === "option") {
      if (config.strict) checkUsage(config, token);
      store(config, token, values);
    } else if (token.kind === "positional") {
      const refusal = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!config.allowPositionals) throw usageError("UNEXPECTED_POSITIONAL", refusal);
      positionals.push(token.value);
    }
  }
  for (const [name, option] of Object.entries(config.options))
    if (option.default !== undefined && name !== "__proto__") values[name] ??= option.default;
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}
