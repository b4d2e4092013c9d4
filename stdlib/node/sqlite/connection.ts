// An open database, what depends on it, and the calls that SQLite makes back into the program.
import { CallbackScope } from "../foreign/callbacks.ts";
import type { Foreign } from "../foreign/library.ts";
import { first, Resource } from "../foreign/memory.ts";
import { invalidState } from "./arguments.ts";
import { lib, Status } from "./library.ts";

export enum OpenFlag {
  ReadOnly = 1,
  ReadWrite = 2,
  Create = 4,
  Uri = 0x40,
}

const CONNECTION_BYTES = 128 * 1024;
const DEPENDENT_BYTES = 4096;

/** By address. Each must be destroyed before its database is. */
type Dependents = Map<int, Foreign<unknown>>;

export function sqliteError(errcode: int, message = lib.sqlite3_errstr(errcode)): Error {
  return Object.assign(new Error(message), { code: "ERR_SQLITE_ERROR", errcode, errstr: lib.sqlite3_errstr(errcode) });
}

// These closures must not see the connection, or it would never be garbage.
function closer(dependents: Dependents): (address: int) => void {
  return (address) => {
    for (const [each, destroy] of dependents) destroy(each);
    dependents.clear();
    lib.sqlite3_close_v2(address);
  };
}

function dropper(dependents: Dependents): (address: int) => void {
  return (address) => {
    dependents.get(address)?.(address);
    dependents.delete(address);
  };
}

export const scope = new CallbackScope<Connection>((connection, error) => (connection.thrown ??= { error }));

export class Connection extends Resource {
  /** What callbacks need, by the number that SQLite passes to them. */
  readonly handlers = new Map<int, unknown>();
  /** The count of calls and backups that are under way. */
  users: int = 0;
  /** A statement serves only the generation that it was made in. */
  generation: int = 0;
  readonly #dependents: Dependents;
  /** What a callback threw. It takes the place of the error that SQLite then reports. */
  thrown: { error: unknown } | undefined = undefined;

  constructor(path: string, flags: int) {
    const status = lib.sqlite3_open_v2(path, first, flags | OpenFlag.Uri, null);
    const dependents: Dependents = new Map();
    if (first.word === 0) throw sqliteError(status);
    super(first.word, closer(dependents), CONNECTION_BYTES);
    this.#dependents = dependents;
    if (status !== Status.Ok) throw this.use(() => this.error());
  }

  get isOpen(): boolean {
    return this.address !== 0;
  }

  error(): Error {
    return sqliteError(lib.sqlite3_extended_errcode(this), lib.sqlite3_errmsg(this));
  }

  check(status: int): void {
    if (status !== Status.Ok) throw this.error();
  }

  /** For a call during which SQLite may call back. */
  run(call: () => int): int {
    const outer = scope.enter(this);
    this.users++;
    let status;
    try {
      status = call();
    } finally {
      scope.enter(outer);
      this.users--;
    }
    const thrown = this.thrown;
    this.thrown = undefined;
    if (thrown) throw thrown.error;
    return status;
  }

  /** Takes over a statement or a session. */
  adopt(address: int, destroy: Foreign<unknown>): Resource {
    this.#dependents.set(address, destroy);
    return new Resource(address, dropper(this.#dependents), DEPENDENT_BYTES);
  }

  #requireIdle(): void {
    if (this.users > 0) throw invalidState("database is in use");
  }

  /** No statement may be in the middle of a database that is about to be replaced. */
  retireStatements(): void {
    this.#requireIdle();
    this.generation++;
    for (const [address, destroy] of this.#dependents) if (destroy === lib.sqlite3_finalize) lib.sqlite3_reset(address);
  }

  close(): void {
    this.#requireIdle();
    this.release();
  }
}
