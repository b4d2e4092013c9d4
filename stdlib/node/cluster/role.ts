// Completes node:cluster, in a program that can start workers.
import { becomeMember } from "./member.ts";
import { becomePrimary } from "./primary.ts";
import { isWorker } from "./state.ts";

if (isWorker) becomeMember();
else becomePrimary();
