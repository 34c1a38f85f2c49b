import { type ChildProcess, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { describeErrno, isSystemError } from "./errors.js";
import type { JobSettings } from "./files/intent.js";
import { FORMAT_VERSION, KEEPER_TITLE } from "./files/names.js";
import type { KeeperProgram } from "./keepers.js";
import { findOomCounter } from "./oom.js";

/** A keeper that has its files, and starts nothing until it is released. */
export interface ReadyKeeper {
  verdict: "ready";
  pid: number;
  /** The keeper then starts the command if the intent is on disk, and exits if not. Settles when it has done either. */
  release(): Promise<void>;
}

type Summoned = ReadyKeeper | { verdict: "unusable" | "cannot-record"; detail: string };

const ANSWER_TIMEOUT_MS = 60_000;
const LAST_MOMENT_MS = 1_000;
const LONGEST_ANSWER = 1_000;

/** Settles on whatever a broken program does: an endless line, or none. */
function firstLine(stdout: Readable): Promise<string> {
  return new Promise((resolve) => {
    let text = "";
    stdout.on("close", () => resolve(text));
    stdout.setEncoding("utf8").on("data", (more: string) => {
      text = (text + more).slice(0, LONGEST_ANSWER);
      if (text.includes("\n") || text.length === LONGEST_ANSWER) resolve(text.split("\n")[0] as string);
    });
  });
}

/** Starts a keeper, and takes it through the first half of the handshake. */
export async function summonKeeper(keeper: KeeperProgram, folder: string, settings: JobSettings): Promise<Summoned> {
  const { timeoutMs, graceMs, maxLogBytes, keepChildren } = settings;
  const args = [FORMAT_VERSION, folder, timeoutMs ?? 0, graceMs, maxLogBytes, +keepChildren, findOomCounter() ?? ""];
  const { PATH, LD_LIBRARY_PATH } = process.env;
  let child: ChildProcess;
  try {
    child = spawn(keeper.program, [...keeper.args, ...args.map(String)], {
      argv0: KEEPER_TITLE,
      cwd: "/",
      env: { PATH, LD_LIBRARY_PATH, ELECTRON_RUN_AS_NODE: "1" },
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return { verdict: "unusable", detail: describeErrno(error.errno) };
  }
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(isSystemError(error) ? describeErrno(error.errno) : error.message));
    child.on("exit", (code, signal) => resolve(signal ? `it was killed by ${signal}` : `it exited with code ${code}`));
  });
  const { pid, stdin, stdout } = child;
  if (pid === undefined || !stdin || !stdout) return { verdict: "unusable", detail: await gone };
  // A keeper's death breaks these pipes. Its files, not the error, say what became of the job.
  for (const pipe of [stdin, stdout]) pipe.on("error", () => pipe.destroy());
  const closed = new Promise<void>((resolve) => stdout.on("close", resolve));

  const timer = setTimeout(() => stdout.destroy(), ANSWER_TIMEOUT_MS);
  const answer = await firstLine(stdout);
  clearTimeout(timer);
  if (answer === "ready") {
    const release = async () => {
      stdin.end();
      const patience = setTimeout(() => stdout.destroy(), ANSWER_TIMEOUT_MS);
      await closed;
      clearTimeout(patience);
      child.unref();
    };
    return { verdict: "ready", pid, release };
  }
  // One that is ending by itself gets a moment to, because how it ends is the best account of what went wrong.
  const patience = setTimeout(() => child.kill("SIGKILL"), answer === "" ? LAST_MOMENT_MS : 0);
  const end = await gone;
  clearTimeout(patience);
  for (const pipe of [stdin, stdout]) pipe.destroy();
  const errno = /^errno (\d+)$/.exec(answer)?.[1];
  if (errno) return { verdict: "cannot-record", detail: describeErrno(Number(errno)) };
  if (answer.startsWith("error ")) return { verdict: "unusable", detail: answer.slice("error ".length) };
  if (answer !== "") return { verdict: "unusable", detail: "its answer is not that of a keeper" };
  return { verdict: "unusable", detail: child.killed ? "it did not answer" : end };
}
