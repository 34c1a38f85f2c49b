import { type ChildProcess, spawn } from "node:child_process";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describeErrno, isSystemError, SupervisorError } from "./errors.js";
import type { JobSettings } from "./files/intent.js";
import { FORMAT_VERSION, KEEPER_TITLE } from "./files/names.js";
import { findOomCounter } from "./oom.js";

export interface KeeperOptions {
  /** Forces one keeper. The default is LIFESIGN_KEEPER, or else the native one on Linux wherever it runs. */
  keeper?: "native" | "portable";
  /** Where this package's `dist/keeper` folder is, for an app that bundles it. LIFESIGN_KEEPER_DIR sets it too. */
  keeperDirectory?: string;
}

export interface KeeperProgram {
  kind: "native" | "portable";
  program: string;
  args: string[];
}

/** The keepers to try, best first. */
export function keeperPrograms(options: KeeperOptions): KeeperProgram[] {
  const forced = options.keeper ?? (process.env.LIFESIGN_KEEPER || undefined);
  const directory =
    options.keeperDirectory ??
    (process.env.LIFESIGN_KEEPER_DIR || join(dirname(fileURLToPath(import.meta.url)), "keeper"));
  const native: KeeperProgram = { kind: "native", program: join(directory, KEEPER_TITLE), args: [] };
  const portable: KeeperProgram = {
    kind: "portable",
    program: process.execPath,
    args: [join(directory, "portable.cjs")],
  };
  if (forced === "native") return [native];
  if (forced === "portable") return [portable];
  if (forced)
    throw new SupervisorError("INVALID_OPTION", `The keeper must be "native" or "portable", not "${forced}".`);
  // Only on Linux can the native keeper follow a tree. Elsewhere the portable one, which asks `ps`, sees more.
  return process.platform === "linux" ? [native, portable] : [portable];
}

/** A keeper that has its files, and starts nothing until it is released. */
export interface ReadyKeeper {
  verdict: "ready";
  pid: number;
  /** The keeper then starts the command if the intent is on disk, and exits if not. Settles when it has done either. */
  release(): Promise<void>;
}

type Summoned = ReadyKeeper | { verdict: "unusable" | "cannot-record"; detail: string };

const ANSWER_TIMEOUT_MS = 60_000;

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

  const timer = setTimeout(() => child.kill("SIGKILL"), ANSWER_TIMEOUT_MS);
  const firstLine = new Promise<string>((resolve) =>
    createInterface(stdout)
      .on("line", resolve)
      .on("error", () => resolve("")),
  );
  const answer = await Promise.race([firstLine, closed.then(() => "")]);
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
  if (answer !== "") child.kill("SIGKILL");
  const end = await gone;
  const errno = /^errno (\d+)$/.exec(answer)?.[1];
  if (errno) return { verdict: "cannot-record", detail: describeErrno(Number(errno)) };
  return { verdict: "unusable", detail: answer.startsWith("error ") ? answer.slice(6) : end };
}
