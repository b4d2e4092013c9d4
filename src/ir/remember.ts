/** The table's value for the key, which `create` makes the first time. */
export function remember<K, V>(table: Map<K, V>, key: K, create: () => V): V {
  let value = table.get(key);
  if (value === undefined) table.set(key, (value = create()));
  return value;
}
