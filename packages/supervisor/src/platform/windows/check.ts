import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { shellCommand } from "@lifesign/internal/shell-command";
import { windowsCommand } from "@lifesign/internal/windows-command";
import { describeErrno, errnoName } from "../../errors.js";
import type { ContainedCheck } from "../platform.js";

/**
 * The keeper's program runs the line in a Job Object that ends with that program. Node in turn ends the program when
 * this process dies, as it does every child that is not detached.
 */
export async function runContainedCheck({ keeper, line, cwd, env, nice, signal }: ContainedCheck): Promise<number> {
  const { program = "", words } = windowsCommand(shellCommand(line), cwd, env);
  const child = spawn(keeper, ["--check", String(nice), program, words.join(" ")], {
    cwd,
    env,
    windowsHide: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const [[code], answer] = await Promise.all([once(child, "exit", { signal }), text(child.stdout)]);
    const errno = Number(/^errno (\d+)/.exec(answer)?.[1]);
    if (!errno) return code;
    throw Object.assign(new Error(`cannot start ${program}: ${describeErrno(errno)}`), {
      code: errnoName(errno),
      errno,
    });
  } finally {
    child.kill();
  }
}
