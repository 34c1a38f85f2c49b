import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { exitCodeText } from "@lifesign/format";
import { killGroup } from "@lifesign/internal/kill-group";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { exactSpawn } from "@lifesign/internal/windows-command";
import type { Failure } from "../errors.js";

/** A Telegram group has a new id. `from` is the one in the channel's settings. */
export interface ChatMove {
  from: string;
  to: number;
}

/** What a channel is given for one attempt. */
export interface Attempt {
  signal: AbortSignal;
  env: NodeJS.ProcessEnv;
  cwd: string | undefined;
  platform: NodeJS.Platform;
  onChatMoved?(move: ChatMove): void;
}

/**
 * Runs a program without a shell. Its output is dropped, as it may hold secrets. Rejects only when the signal aborts.
 * `meanings` has words for those of its exit codes that are known.
 */
export async function runProgram(
  argv: string[],
  input: string,
  attempt: Attempt,
  meanings: Record<number, string> = {},
): Promise<Failure | undefined> {
  const { signal, env, cwd, platform } = attempt;
  const [program = ""] = argv;
  const failure = (what: string): Failure => ({
    kind: "program",
    reason: `${basename(program).split(" ")[0]} ${what}`,
  });
  signal.throwIfAborted();
  let child: ChildProcess | undefined;
  try {
    const { file, args, options } = exactSpawn(argv, { cwd, env });
    child = spawn(file, args, {
      ...options,
      env,
      cwd,
      detached: platform !== "win32",
      windowsHide: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    // A program need not read its input: its exit code is the answer.
    child.stdin?.on("error", () => undefined).end(input);
    const [code, killedBy] = await once(child, "exit", { signal });
    return code === 0
      ? undefined
      : failure(killedBy ? `was killed by ${killedBy}` : (meanings[code] ?? `exited with code ${exitCodeText(code)}`));
  } catch (error) {
    const code = systemErrorCode(error);
    return failure(code === "ENOENT" ? "was not found" : `could not be started (${code})`);
  } finally {
    if (child) killGroup(child);
    child?.stdin?.destroy();
  }
}
