// node:constants, which node:fs and node:os have replaced.
import { constants as crypto } from "./crypto/constants.ts";
import { constants as files } from "./fs/constants.ts";
import { constants as system } from "./os/constants.ts";

export const { F_OK, R_OK, W_OK, X_OK, O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = files;

export default Object.freeze({
  ...system.dlopen,
  ...system.errno,
  ...system.priority,
  ...system.signals,
  ...files,
  ...crypto,
});
