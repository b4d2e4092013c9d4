// Where the core library publishes, once node:diagnostics_channel has been loaded.

export const publishers: {
  console?(method: string, values: unknown[]): void;
  /** Each calls `load`, and gives its result. */
  require?(load: () => unknown, id: unknown, parentPath: string): unknown;
  import?(load: () => object, specifier: string, parentPath: string): object;
} = {};
