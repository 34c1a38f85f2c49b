import type { Platform } from "../platform.js";
import { reachFifoReader } from "./fifo.js";
import { errnoOfFolder, errnoOfProgram } from "./program.js";
import { addressThroughLink, socketAddress } from "./socket-path.js";

/** What any Unix system offers. Linux and macOS build on it. */
export const posix: Platform = {
  keepers: ["portable"],
  reachLifeline: reachFifoReader,
  socketAddress: (folder, name) => socketAddress(folder, name, addressThroughLink),
  errnoOfFolder,
  errnoOfProgram,
  findOomCounter: () => null,
  findPipeWriters: () => [],
  sleepsOn: () => false,
  streamsAreFifos: false,
  killMarkedScript: "",
};
