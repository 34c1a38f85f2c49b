// The portable keeper's share in giving a command its conditions, and in not living under them itself.
import { readOwnConditions, shedCallerConditions } from "@lifesign/internal/process-conditions";
import {
  type Conditions,
  conditionsFromArguments,
  conditionsToChange,
  problemWithConditions,
} from "../files/conditions.js";
import type { Launch } from "../files/launch.js";
import { platform } from "../platform/current.js";
import { withLimits } from "../platform/posix/limited-command.js";

export const KEEPER_UMASK = 0o077;

/** Gives the command's conditions: those in the arguments, and otherwise those that the keeper came with and now sheds. */
export function takeConditions(optional: [string, string][]): Conditions {
  const conditions = conditionsFromArguments(optional, readOwnConditions());
  const problem = problemWithConditions(conditions);
  if (problem) throw new Error(problem);
  shedCallerConditions(KEEPER_UMASK);
  return conditions;
}

/** The command line that sets the limits, the niceness that is still to be set, and the limits that cannot be. */
export function planConditions(launch: Launch, conditions: Conditions) {
  const { nice, limits = {} } = conditionsToChange(conditions, readOwnConditions());
  // A program that cannot be started is spawned directly, so that the failure is a start error and not an exit code.
  const cannotStart = platform.errnoOfProgram(launch.command[0] ?? "", launch.cwd, launch.env) !== undefined;
  const { command, unrestored } = withLimits(launch.command, cannotStart ? {} : limits);
  return { command, nice, unrestored: unrestored.map((name) => `limit.${name}`) };
}
