import { type ChildProcess, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno } from "../errors.js";
import { formatArguments, parseReadyAnswer, type ReadyAnswer } from "../files/arguments.js";
import type { JobSettings } from "../files/intent.js";
import { KEEPER_TITLE } from "../files/names.js";
import { platform } from "../platform/current.js";
import type { KeeperProgram } from "./keeper-programs.js";

/** A keeper that has its files, and starts nothing until it is released. */
export interface ReadyKeeper extends ReadyAnswer {
  verdict: "ready";
  pid: number;
  /** The keeper then starts the command if the intent is on disk, and exits if not. Settles when it has done either. */
  release(): Promise<void>;
}

type SpawnResult = ReadyKeeper | { verdict: "unusable" | "cannot-record"; detail: string };

const ANSWER_TIMEOUT_MS = 60_000;
const EXIT_WAIT_MS = 1_000;
const USAGE_EXIT_CODE = 2;
const LONGEST_ANSWER = 1_000;

/** Reads the keeper's answer. It also settles if a broken program prints an endless line, or none. */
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
export async function spawnKeeper(
  keeper: KeeperProgram,
  folder: string,
  settings: JobSettings,
  optional: [key: string, value: string][] = [],
): Promise<SpawnResult> {
  const args = formatArguments({ folder, settings, oomCounter: platform.findOomCounter(), optional });
  const { PATH, LD_LIBRARY_PATH, LIFESIGN_PROBE_DIR } = process.env;
  let child: ChildProcess;
  try {
    child = spawn(keeper.program, [...keeper.args, ...args], {
      argv0: KEEPER_TITLE,
      cwd: platform.rootFolder,
      env: { PATH, LD_LIBRARY_PATH, LIFESIGN_PROBE_DIR, ELECTRON_RUN_AS_NODE: "1" },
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
  const ready = parseReadyAnswer(answer);
  if (ready) {
    const release = async () => {
      stdin.end();
      const deadline = setTimeout(() => stdout.destroy(), ANSWER_TIMEOUT_MS);
      await closed;
      clearTimeout(deadline);
      child.unref();
    };
    return { verdict: "ready", ...ready, pid: ready.pid ?? pid, release };
  }
  // A keeper that gave no answer gets a moment to exit by itself, since its exit status says what went wrong.
  const deadline = setTimeout(() => child.kill("SIGKILL"), answer === "" ? EXIT_WAIT_MS : 0);
  const end = await gone;
  clearTimeout(deadline);
  for (const pipe of [stdin, stdout]) pipe.destroy();
  const errno = /^errno (\d+)$/.exec(answer)?.[1];
  if (errno) return { verdict: "cannot-record", detail: describeErrno(Number(errno)) };
  if (answer.startsWith("error ")) return { verdict: "unusable", detail: answer.slice("error ".length) };
  if (answer !== "") return { verdict: "unusable", detail: "its answer is not that of a keeper" };
  if (child.exitCode === USAGE_EXIT_CODE && optional.length > 0) {
    const keys = optional.map(([key]) => key).join(", ");
    return { verdict: "unusable", detail: `it is of an older release, which has no option for ${keys}` };
  }
  return { verdict: "unusable", detail: child.killed ? "it did not answer" : end };
}
