// Starts the daemon so that it outlives its caller, and follows it until it serves.
import { spawn } from "node:child_process";
import { existsSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { nativeProgram } from "@lifesign/internal/native-program";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { windowsCommand } from "@lifesign/internal/windows-command";
import { daemonCommand, type ProgramOptions, type StartMode, spawnDaemon, TITLE } from "./program.js";

/** What is known so far of a daemon that was started. Its fields are filled in as that is learned. */
export interface Started {
  pid?: number;
  /** `cleanly` is an exit with code 0. */
  ended?: "cleanly" | "otherwise";
  spawnError?: string;
}

/** Set for a daemon that is not its starter's child, and so has to tell it its PID and its exit code. */
const REPORTS_VARIABLE = "LIFESIGN_DAEMON_REPORTS";

function asChild(options: ProgramOptions, mode: StartMode, log: number): Started {
  const child = spawnDaemon(options, { detached: true, stdio: ["ignore", log, log] }, mode);
  const started: Started = { pid: child.pid };
  child.on("error", ({ message }) => Object.assign(started, { ended: "otherwise", spawnError: message }));
  child.on("exit", (code) => (started.ended = code === 0 ? "cleanly" : "otherwise")).unref();
  return started;
}

/** On Windows a child of Node stays in its caller's Job Object, which may be a job's. The keeper's program can get out. */
function throughKeeper(keeper: string, options: ProgramOptions, mode: StartMode, log: number): Started {
  const { args, cwd, env } = daemonCommand(options, mode);
  const [, ...words] = windowsCommand([process.execPath, ...args], cwd, env).words;
  const helper = spawn(keeper, ["--detach", process.execPath, [TITLE, ...words].join(" ")], {
    cwd,
    env: { ...env, [REPORTS_VARIABLE]: "1" },
    detached: true,
    stdio: ["ignore", "pipe", log],
  });
  const started: Started = {};
  let said = "";
  helper.on("error", ({ message }) => Object.assign(started, { ended: "otherwise", spawnError: message })).unref();
  (helper.stdout as Socket)
    .on("data", (chunk) => {
      said += chunk;
      started.pid = Number(/^pid (\d+)$/m.exec(said)?.[1]);
      started.spawnError = /^error (.+)$/m.exec(said)?.[1];
    })
    .on("close", () => (started.ended = /^exit 0$/m.test(said) ? "cleanly" : "otherwise"))
    .unref();
  return started;
}

function windowsKeeper({ daemonPackage, env = process.env }: ProgramOptions): string {
  const own = () => dirname(createRequire(daemonPackage).resolve("@lifesign/supervisor/package.json"));
  return nativeProgram(env.LIFESIGN_KEEPER_DIR || join(own(), "dist", "keeper"), "lifesign-keeper");
}

/** `log` is the descriptor of the daemon's log. */
export function startInBackground(options: ProgramOptions, mode: StartMode, log: number): Started {
  const keeper = process.platform === "win32" && windowsKeeper(options);
  return keeper && existsSync(keeper) ? throughKeeper(keeper, options, mode, log) : asChild(options, mode, log);
}

/** For the daemon itself: the other end of `throughKeeper`. The starter may have gone by the time of the exit. */
export function reportToStarter(): void {
  if (!process.env[REPORTS_VARIABLE]) return;
  delete process.env[REPORTS_VARIABLE];
  const say = (line: string) => unlessSystemError(() => writeSync(1, `${line}\n`));
  say(`pid ${process.pid}`);
  process.on("exit", (code) => say(`exit ${code}`));
}
