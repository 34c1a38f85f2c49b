import { statSync } from "node:fs";
import { constants } from "node:os";
import { InexactCommandError, windowsCommand } from "@lifesign/internal/windows-command";
import { findWindowsProgram } from "@lifesign/internal/windows-program";
import { supervisorError } from "../../errors.js";
import { errnoOf } from "../errno.js";
import type { Platform } from "../platform.js";
import { runContainedCheck } from "./check.js";
import { holdLifeline, pipeAddress, reachLifeline } from "./pipes.js";

const { ENOENT, ENOTDIR } = constants.errno;

function commandLineFields(command: readonly string[], cwd: string, env: NodeJS.ProcessEnv): string[] {
  try {
    const { program = "", words } = windowsCommand(command, cwd, env);
    return [program, words.join(" ")];
  } catch (error) {
    throw error instanceof InexactCommandError
      ? supervisorError("INVALID_OPTION", error.message, { startsWithName: true })
      : error;
  }
}

export const windows: Platform = {
  keepers: ["native"],
  hasSignals: false,
  seesTerminalWaits: false,
  keeperHasOnlyJobChildren: false,
  get rootFolder() {
    return process.env.SystemRoot ?? "\\";
  },
  // Without this variable a program cannot open a socket or get random numbers.
  requiredVariables: () => ({ SystemRoot: process.env.SystemRoot }),
  makeLifeline: (path) => () => holdLifeline(path),
  reachLifeline,
  socketAddress: pipeAddress,
  errnoOfFolder: (folder) => errnoOf(() => statSync(folder)) ?? (statSync(folder).isDirectory() ? undefined : ENOTDIR),
  errnoOfProgram: (program, cwd, env) => (findWindowsProgram(program, cwd, env) ? undefined : ENOENT),
  findOomCounter: () => null,
  findPipeWriters: () => [],
  sleepsOn: () => false,
  streamsAreFifos: false,
  killMarkedScript: "",
  commandLineFields,
  runContainedCheck,
};
