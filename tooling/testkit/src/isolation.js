// Plain JavaScript, for the scripts that Node runs as they are.
import { spawnSync } from "node:child_process";

/** The shell stays as PID 1. It reaps orphans, and all that the command started ends with it. */
const FIRST_PROCESS = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?';

/**
 * The arguments with which `unshare` runs a command in new PID, mount and network namespaces, where only loopback can
 * be reached. The command is root there, whoever starts it.
 * @param {string[]} command
 */
export const isolated = (...command) => [
  ...(process.getuid?.() === 0 ? [] : ["--map-root-user"]),
  ...["--pid", "--net", "--mount", "--fork", "--mount-proc", "--kill-child"],
  ...["sh", "-c", FIRST_PROCESS, "sh", ...command],
];

/** Why this command fails in such namespaces, if it does. @param {string[]} command */
export function obstacleTo(...command) {
  const { status, error, stderr } = spawnSync("unshare", isolated(...command), {
    env: { PATH: process.env.PATH },
    encoding: "utf8",
  });
  return status === 0 ? undefined : (error?.message ?? (stderr.trim() || `unshare exited with ${status}`));
}
