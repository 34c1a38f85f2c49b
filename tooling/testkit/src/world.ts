import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { cleanEnvironment, scratchFolder } from "./scratch.js";
import { until } from "./until.js";

/** The built command. */
export const CLI = fileURLToPath(new URL("../../../apps/cli/dist/lifesign.js", import.meta.url));

export interface CallOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** A program to run the command under, such as `unshare` with its flags. */
  prefix?: string[];
}

type Fields = Record<string, unknown>;

/** Kills the processes that descend from a test: only they have its own random folder as their HOME, or as an argument. */
function killWhatStartedIn(folder: string): number {
  // Wine shows the files of Linux, whose PIDs are not its own.
  const hasProc = process.platform !== "win32" && existsSync("/proc/self");
  const pids = hasProc ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter((pid) => {
    try {
      const words = (file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8").split("\0");
      const argv = words("cmdline");
      const keeper = argv[0] === "lifesign-keeper" && argv.some((word) => word.startsWith(`${folder}/`));
      return (keeper || words("environ").includes(`HOME=${folder}`)) && process.kill(Number(pid), "SIGKILL");
    } catch (error) {
      if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
      throw error;
    }
  }).length;
}

/** A scratch folder with a home of its own, and the built command pointed at it. Nothing in it outlives the test. */
export class World {
  readonly folder = scratchFolder();
  readonly home = join(this.folder, "state");
  readonly env: Record<string, string>;

  constructor(env: Record<string, string> = {}) {
    this.env = { ...cleanEnvironment(this.folder), ...env };
    onTestFinished(
      async () => void (await until("the test's processes to end", () => !killWhatStartedIn(this.folder))),
    );
  }

  spawn(args: string[], { cwd = this.folder, env, prefix = [] }: CallOptions = {}) {
    const [program = "", ...rest] = [...prefix, process.execPath, CLI, ...args];
    return spawn(program, rest, { cwd, env: { ...this.env, ...env } });
  }

  async cli(args: string[], options: CallOptions = {}) {
    const child = this.spawn(args, options);
    child.stdin.on("error", () => child.stdin.destroy()).end(options.input);
    const [bytes, errors] = await Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, "close")]);
    return { code: child.exitCode, bytes, stdout: bytes.toString(), stderr: errors.toString() };
  }

  /** Standard output of a command that must succeed. */
  async ok(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.cli(args);
    if (code !== 0) throw new Error(`lifesign ${args.join(" ")} exited with ${code}: ${stderr}`);
    return stdout;
  }

  async json(...args: string[]): Promise<Fields> {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  /** Starts a shell script as a job, and gives its id. */
  async run(script: string, ...flags: string[]): Promise<string> {
    return (await this.ok("run", ...flags, "--", "sh", "-c", script)).trim();
  }

  /** Waits until a session has these fields, and gives it. */
  async reaches(ref: string, wanted: Fields): Promise<Fields> {
    let session: Fields = {};
    const matches = async () => {
      session = await this.json("show", ref);
      return Object.entries(wanted).every(([key, value]) => JSON.stringify(session[key]) === JSON.stringify(value));
    };
    await until(`${ref} to have ${JSON.stringify(wanted)}`, matches).catch((error: Error) => {
      throw new Error(`${error.message} It has ${JSON.stringify(session)}`);
    });
    return session;
  }

  /** Waits for a process to write a PID to a file in the folder. */
  pidIn(name: string): Promise<number> {
    const path = join(this.folder, name);
    return until(`a PID in ${name}`, () => existsSync(path) && Number(readFileSync(path, "utf8")));
  }
}
