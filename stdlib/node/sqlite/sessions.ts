// Recording the changes to a database, and applying them to another.
import type { Foreign } from "../foreign/library.ts";
import { first, type Resource, second, textAt } from "../foreign/memory.ts";
import { illegalConstructor } from "../internal/errors.ts";
import { invalidState, option } from "./arguments.ts";
import { Connection, scope, sqliteError } from "./connection.ts";
import { constants } from "./constants.ts";
import { lib, Status } from "./library.ts";
import { copyBytes } from "./values.ts";

export class Session {
  readonly #connection: Connection;
  readonly #session: Resource;

  constructor(connection: Connection, options: Indexable) {
    if (!(connection instanceof Connection)) throw illegalConstructor();
    const [table, database = "main"] = [option(options, "table", "string"), option(options, "db", "string")];
    connection.check(lib.sqlite3session_create(connection, database, first));
    this.#connection = connection;
    this.#session = connection.adopt(first.word, lib.sqlite3session_delete);
    connection.check(lib.sqlite3session_attach(this.#session, table));
  }

  get #open(): Resource {
    if (!this.#connection.isOpen) throw invalidState("database is not open");
    if (this.#session.address === 0) throw invalidState("session is not open");
    return this.#session;
  }

  #changes(collect: Foreign): Uint8Array {
    const session = this.#open;
    this.#connection.check(this.#connection.run(() => collect(session, first, second)));
    const bytes = copyBytes(second.word, first.int);
    lib.sqlite3_free(second.word);
    return bytes;
  }

  changeset(): Uint8Array {
    return this.#changes(lib.sqlite3session_changeset);
  }

  patchset(): Uint8Array {
    return this.#changes(lib.sqlite3session_patchset);
  }

  close(): void {
    this.#open.release();
  }

  [Symbol.dispose](): void {
    this.#session.release();
  }
}

/** Of the changeset that is being applied. Its key is negative, unlike those of functions. */
const APPLYING = -1;
const NO_ANSWER = -1;

interface Choices {
  readonly filter?: Callable;
  readonly onConflict?: Callable;
  hasFailed: boolean;
}

const filterTable = scope.callback(0, ({ handlers }, _, table) => {
  const choices = handlers.get(APPLYING) as Choices;
  if (choices.hasFailed) return 0;
  choices.hasFailed = true;
  const isWanted = choices.filter?.(textAt(table)) ?? !choices.filter;
  choices.hasFailed = false;
  return isWanted ? 1 : 0;
});

const resolveConflict = scope.callback(constants.SQLITE_CHANGESET_ABORT, ({ handlers }, _, kind) => {
  const { onConflict } = handlers.get(APPLYING) as Choices;
  const answer = onConflict ? onConflict(kind | 0) : constants.SQLITE_CHANGESET_ABORT;
  return Number.isInteger(answer) ? (answer as int) : NO_ANSWER;
});

export function applyChangeset(connection: Connection, changeset: Uint8Array, options: Indexable): boolean {
  const outer = connection.handlers.get(APPLYING);
  const choices = {
    onConflict: option(options, "onConflict", "function"),
    filter: option(options, "filter", "function"),
    hasFailed: false,
  };
  // A callback could change the program's own bytes.
  const copy = new Uint8Array(changeset);
  connection.handlers.set(APPLYING, choices);
  try {
    const status = connection.run(() =>
      lib.sqlite3changeset_apply(connection, copy.length, copy, filterTable(), resolveConflict(), null),
    );
    if (status !== Status.Ok && status !== Status.Abort) throw sqliteError(status);
    return status === Status.Ok;
  } finally {
    connection.handlers.set(APPLYING, outer);
  }
}
