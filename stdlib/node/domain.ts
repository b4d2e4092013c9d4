// node:domain.
import { Domain, entered } from "./domain/domain.ts";
import { routeEmitters } from "./domain/emitters.ts";

export { Domain };
export const active = null;

export function createDomain(): Domain {
  return new Domain();
}

export { createDomain as create };

routeEmitters();

export default Object.assign(entered, { Domain, createDomain, create: createDomain });
