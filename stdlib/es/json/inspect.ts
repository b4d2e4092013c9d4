import { Kind } from "../../../layout/kinds.ts";

export function isArray(value: unknown): boolean {
  return $kindOf(value) >= Kind.ArrayInt && $kindOf(value) <= Kind.ArraySparse;
}

export function constructorName(object: object): string {
  return ((object as Indexable).constructor as Callable | undefined)?.name || "Object";
}
