import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SupervisorError } from "../errors.js";
import { FILES } from "./names.js";

/**
 * What the keeper executes. It travels in a private file so that `pkill -f` on the command misses the keeper, and
 * so that variables such as NODE_OPTIONS and LD_PRELOAD act on the job alone.
 */
export interface Launch {
  cwd: string;
  command: string[];
  env: Record<string, string>;
}

export function writeLaunch(folder: string, { cwd, command, env }: Launch): void {
  const variables = Object.entries(env).map(([key, value]) => `${key}=${value}`);
  const fields = [cwd, String(command.length), ...command, ...variables];
  writeFileSync(join(folder, FILES.launch), `${fields.join("\0")}\0`, { mode: 0o600, flag: "wx" });
}

export function readLaunch(folder: string): Launch {
  const path = join(folder, FILES.launch);
  const [cwd, count = "", ...fields] = readFileSync(path, "utf8").split("\0");
  if (!cwd || !/^[1-9]\d*$/.test(count) || fields.pop() !== "" || fields.length < Number(count)) {
    throw new SupervisorError("JOB_UNREADABLE", `${path} is damaged.`);
  }
  const variables = fields.slice(Number(count)).map((entry) => {
    const at = entry.indexOf("=");
    return [entry.slice(0, at), entry.slice(at + 1)];
  });
  return { cwd, command: fields.slice(0, Number(count)), env: Object.fromEntries(variables) };
}
