import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { mergeVariables } from "@lifesign/internal/variables";
import { supervisorError } from "../errors.js";
import { platform } from "../platform/current.js";
import { FILES, JOB_VARIABLE } from "./names.js";

/**
 * What the keeper executes. It travels in a private file so that `pkill -f` on the command misses the keeper, and
 * so that variables such as NODE_OPTIONS and LD_PRELOAD act on the job alone.
 */
export interface Launch {
  cwd: string;
  command: string[];
  env: Record<string, string>;
}

function writeFields(path: string, fields: string[]): void {
  writeFileSync(path, `${fields.join("\0")}\0`, { mode: 0o600, flag: "wx" });
}

/** Writes the launch file, with LIFESIGN_JOB added to the environment, and on Windows the command line. */
export function writeLaunch(folder: string, { cwd, command, env }: Launch): void {
  const others = mergeVariables(env, { [JOB_VARIABLE]: undefined });
  const variables = Object.entries({ ...others, [JOB_VARIABLE]: basename(folder) }).map((entry) => entry.join("="));
  writeFields(join(folder, FILES.launch), [cwd, String(command.length), ...command, ...variables]);
  const commandLine = platform.commandLineFields?.(command, cwd, env);
  if (commandLine) writeFields(join(folder, FILES.commandLine), commandLine);
}

export function readLaunch(folder: string): Launch {
  const path = join(folder, FILES.launch);
  const [cwd, count = "", ...fields] = readFileSync(path, "utf8").split("\0");
  const whole = cwd && /^[1-9]\d*$/.test(count) && fields.pop() === "" && fields.length >= Number(count);
  // LIFESIGN_JOB is written last, so a file that was cut between two variables does not pass for a shorter one.
  const entries = fields.slice(Number(count));
  if (!whole || !entries.at(-1)?.startsWith(`${JOB_VARIABLE}=`) || entries.some((entry) => entry.indexOf("=") < 1)) {
    throw supervisorError("JOB_UNREADABLE", `${path} is damaged`);
  }
  const variables = entries.map((entry) => {
    const at = entry.indexOf("=");
    return [entry.slice(0, at), entry.slice(at + 1)];
  });
  return { cwd, command: fields.slice(0, Number(count)), env: Object.fromEntries(variables) };
}
