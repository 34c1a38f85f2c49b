import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";

/** @import { Env } from "./types.js" */

const COMMAND_LIMIT_MS = 120_000;

/** Starts a program directly, with no shell. Its time runs until it has exited and all of its output is read. */
export function launch(/** @type {string[]} */ [program = "", ...args], /** @type {Env} */ env, input = "") {
  const began = performance.now();
  const child = spawn(program, args, {
    env,
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
    timeout: COMMAND_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  child.stdin?.end(input);
  /** @type {[Buffer[], Buffer[]]} */
  const [out, err] = [[], []];
  child.stdout?.on("data", (chunk) => out.push(chunk));
  child.stderr?.on("data", (chunk) => err.push(chunk));
  const ended = once(child, "close").then(([code]) => ({
    ms: performance.now() - began,
    code: /** @type {number | null} */ (code),
    stdout: Buffer.concat(out).toString(),
    stderr: Buffer.concat(err).toString(),
  }));
  return { pid: child.pid ?? Number.NaN, ended };
}

/** Rejects unless it exits with 0, so that a quick failure is never taken for a quick success. */
export async function run(/** @type {string[]} */ command, /** @type {Env} */ env, input = "") {
  const result = await launch(command, env, input).ended;
  if (result.code === 0) return result;
  const what = [basename(command[0] ?? ""), ...command.slice(1, 3)].join(" ");
  throw new Error(`${what} exited with ${result.code}: ${(result.stderr || result.stdout).trim().slice(0, 300)}`);
}

/** @type {(command: string[], env: Env) => Promise<string>} */
export const output = async (command, env) => (await run(command, env)).stdout.trim();

/** `command | consumer`, which fails if either does. @type {(command: string[], consumer: string) => string[]} */
export const piped = (command, consumer) => ["bash", "-o", "pipefail", "-c", `"$@" | ${consumer}`, "bash", ...command];

/** Whether a command prints exactly the bytes of a file. */
export async function prints(/** @type {string[]} */ command, /** @type {Env} */ env, /** @type {string} */ file) {
  return (await launch(piped(command, 'cmp -s - "$EXPECTED"'), { ...env, EXPECTED: file }).ended).code === 0;
}
