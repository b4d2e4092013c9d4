// What a program gets by spelling `ReadStream`, which both node:fs and node:tty have.
import { fileStreams } from "../fs/streams.ts";
import { TerminalInput } from "../tty/input.ts";

export const readStreams = { ...fileStreams, TerminalInput };
