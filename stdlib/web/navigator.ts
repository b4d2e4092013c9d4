// The global `navigator`.
import { NODE_VERSION } from "../host/process/process.ts";
import { availableParallelism, machine } from "../node/os.ts";
import { defineInterface } from "./interface.ts";
import { defaultLocale } from "./intl/locale/default.ts";

export class Navigator {
  get hardwareConcurrency(): int {
    return availableParallelism();
  }
  get language(): string {
    return defaultLocale();
  }
  get languages(): string[] {
    return [this.language];
  }
  get userAgent(): string {
    return `Node.js/${parseInt(NODE_VERSION)}`;
  }
  get platform(): string {
    return `Linux ${machine()}`;
  }
}

defineInterface(Navigator);

export const navigator = new Navigator();
