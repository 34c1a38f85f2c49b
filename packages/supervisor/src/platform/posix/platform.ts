import type { Platform } from "../platform.js";
import { holdFifo, makeFifos, reachFifoReader } from "./fifo.js";
import { errnoOfFolder, errnoOfProgram } from "./program.js";
import { addressThroughLink, socketAddress } from "./socket-path.js";

/** What any Unix system offers. Linux and macOS build on it. */
export const posix: Platform = {
  keepers: ["portable"],
  hasSignals: true,
  seesTerminalWaits: true,
  keeperHasOnlyJobChildren: true,
  rootFolder: "/",
  requiredVariables: () => ({}),
  makeLifeline(path, otherFifos) {
    makeFifos(path, ...otherFifos);
    return () => holdFifo(path);
  },
  reachLifeline: reachFifoReader,
  socketAddress: (folder, name) => socketAddress(folder, name, addressThroughLink),
  errnoOfFolder,
  errnoOfProgram: (program, cwd, env) => errnoOfProgram(program, cwd, env.PATH),
  findOomCounter: () => null,
  findPipeWriters: () => [],
  sleepsOn: () => false,
  streamsAreFifos: false,
  killMarkedScript: "",
};
