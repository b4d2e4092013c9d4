// Functions, aggregates and the authorizer that a program gives to SQLite.
import { textAt, WORD } from "../foreign/memory.ts";
import { rangeError, typeError } from "../internal/errors.ts";
import { argument, option } from "./arguments.ts";
import { type Connection, scope, sqliteError } from "./connection.ts";
import { constants } from "./constants.ts";
import { lib } from "./library.ts";
import { FUNCTION_ARGUMENT, FUNCTION_RESULT, readValue, UNSUPPORTED, writeValue } from "./values.ts";

enum Flag {
  Utf8 = 1,
  Deterministic = 0x800,
  DirectOnly = 0x80000,
}

const ANY_COUNT = -1;
const GENERAL_ERROR = 1;
const AUTHORIZER = 0;
/** A callback is given more words than its caller passed, and the rest are no addresses. */
const AUTHORIZER_NAMES = 4;

interface Definition {
  readonly readsBigInts: boolean;
  readonly step: Callable;
  readonly start?: unknown;
  readonly inverse?: Callable;
  readonly result?: Callable;
}

let lastHandler = AUTHORIZER;

function register(connection: Connection, handler: unknown): int {
  connection.handlers.set(++lastHandler, handler);
  return lastHandler;
}

/** Whatever goes wrong in `action` stops the statement. */
function functionCallback(
  action: (definition: Definition, args: unknown[], context: int, connection: Connection) => void,
  hasArguments = true,
): () => int {
  return scope.callback(0, (connection, context, count, list) => {
    const definition = connection.handlers.get(lib.sqlite3_user_data(context)) as Definition | undefined;
    if (!definition) return;
    try {
      const read = (_: unknown, index: int): unknown =>
        readValue(FUNCTION_ARGUMENT, $loadForeign(list + index * WORD, WORD), 0, definition.readsBigInts);
      action(definition, hasArguments ? Array.from({ length: count | 0 }, read) : [], context, connection);
    } catch (error) {
      lib.sqlite3_result_error(context, "", -1);
      throw error;
    }
  });
}

function giveResult(context: int, value: unknown): void {
  if (writeValue(FUNCTION_RESULT, value, context) !== UNSUPPORTED) return;
  const isPromise = value instanceof Promise;
  throw sqliteError(
    GENERAL_ERROR,
    isPromise
      ? "Asynchronous user-defined functions are not supported"
      : "Returned JavaScript value cannot be converted to a SQLite value",
  );
}

/** The number under which the running aggregate keeps its value. */
function accumulator({ start }: Definition, context: int, connection: Connection): int {
  const cell = lib.sqlite3_aggregate_context(context, WORD);
  if ($loadForeign(cell, WORD) === 0)
    $storeForeign(cell, WORD, register(connection, typeof start === "function" ? start() : start));
  return $loadForeign(cell, WORD);
}

function folding(which: "step" | "inverse"): () => int {
  return functionCallback((definition, args, context, connection) => {
    const key = accumulator(definition, context, connection);
    connection.handlers.set(key, $apply(definition[which], undefined, [connection.handlers.get(key), ...args]));
  });
}

function reporting(isLast: boolean): () => int {
  return functionCallback((definition, _, context, connection) => {
    const key = accumulator(definition, context, connection);
    const [value, { result }] = [connection.handlers.get(key), definition];
    if (isLast) connection.handlers.delete(key);
    giveResult(context, result ? result(value) : value);
  }, false);
}

const scalar = functionCallback(({ step }, args, context) => giveResult(context, step(...args)));
const [stepping, unstepping, final, current] = [folding("step"), folding("inverse"), reporting(true), reporting(false)];

function commonOptions(options: Indexable): { readsBigInts: boolean; isVariadic: boolean; flags: int } {
  const [readsBigInts = false, isVariadic = false, isDeterministic, isDirect] = [
    "useBigIntArguments",
    "varargs",
    "deterministic",
    "directOnly",
  ].map((name) => option(options, name, "boolean"));
  return {
    readsBigInts,
    isVariadic,
    flags: Flag.Utf8 | (isDeterministic ? Flag.Deterministic : 0) | (isDirect ? Flag.DirectOnly : 0),
  };
}

export function defineFunction(connection: Connection, name: string, options: Indexable, step: Callable): void {
  const { readsBigInts, isVariadic, flags } = commonOptions(options);
  const key = register(connection, { readsBigInts, step });
  connection.check(
    lib.sqlite3_create_function_v2(connection, name, isVariadic ? ANY_COUNT : step.length, flags, key, scalar()),
  );
}

export function defineAggregate(connection: Connection, name: string, options: Indexable): void {
  const { start } = options;
  if (start === undefined)
    throw typeError("ERR_INVALID_ARG_TYPE", 'The "options.start" argument must be a function or a primitive value.');
  const step = argument(options.step, "options.step", "function");
  const [inverse, result] = [option(options, "inverse", "function"), option(options, "result", "function")];
  const { readsBigInts, isVariadic, flags } = commonOptions(options);
  const count = isVariadic ? ANY_COUNT : Math.max(step.length, inverse?.length ?? 0, 1) - 1;
  const key = register(connection, { readsBigInts, start, step, inverse, result });
  const window = inverse ? [current(), unstepping()] : [];
  connection.check(
    lib.sqlite3_create_window_function(connection, name, count, flags, key, stepping(), final(), ...window),
  );
}

const authorize = scope.callback(constants.SQLITE_DENY, (connection, _, action, ...names) => {
  const verdict = (connection.handlers.get(AUTHORIZER) as Callable)(
    action | 0,
    ...names.slice(0, AUTHORIZER_NAMES).map((name) => textAt(name) ?? null),
  );
  if (!Number.isInteger(verdict))
    throw typeError("ERR_INVALID_ARG_TYPE", "Authorizer callback must return an integer authorization code");
  if ([constants.SQLITE_OK, constants.SQLITE_DENY, constants.SQLITE_IGNORE].includes(verdict as int))
    return verdict as int;
  throw rangeError("ERR_OUT_OF_RANGE", "Authorizer callback returned a invalid authorization code");
});

export function setAuthorizer(connection: Connection, authorizer: Callable | null): void {
  connection.handlers.set(AUTHORIZER, authorizer);
  connection.check(lib.sqlite3_set_authorizer(connection, authorizer && authorize(), null));
}
