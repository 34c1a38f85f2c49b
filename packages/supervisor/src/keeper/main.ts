// The portable keeper: a program of its own, with the contract in docs/keeper.md.
import { once } from "node:events";
import { accessSync, closeSync, constants, existsSync, openSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { createProbe } from "@lifesign/probe";
import { isSystemError } from "../errors.js";
import { readLaunch } from "../files/launch.js";
import { FILES, FORMAT_VERSION } from "../files/names.js";
import type { ReportFile } from "../files/report.js";
import { readStopRequest } from "../files/request.js";
import { readOomKills } from "../oom.js";
import { jobQuery, viewTree } from "../tree.js";
import { Desk } from "./desk.js";
import { openPipe } from "./fifo.js";
import { Keeping } from "./keep.js";
import { spawnAndWait, spawnCommand } from "./spawner.js";

/** The starter may have died, which is no reason for the keeper to. */
function tellStarter(line: string): void {
  try {
    writeSync(1, `${line}\n`);
  } catch (error) {
    if (!isSystemError(error, "EPIPE", "ECONNRESET")) throw error;
  }
}

function errnoOf(action: () => void): number | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return Math.abs(error.errno);
  }
}

function prepare(folder: string, maxLogBytes: number) {
  try {
    const fifos = [join(folder, "stdout"), join(folder, "stderr")] as const;
    const desk = new Desk(folder, maxLogBytes, [...fifos]);
    return { desk, launch: readLaunch(folder), stdout: openPipe(fifos[0]), stderr: openPipe(fifos[1]) };
  } catch (error) {
    const failure = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
    const ownCall = isSystemError(failure) && !failure.syscall?.startsWith("spawn");
    tellStarter(ownCall ? `errno ${Math.abs(failure.errno)}` : `error ${String(error).replaceAll("\n", " ")}`);
    process.exit(1);
  }
}

async function main([version, folder = "", timeout, grace, maxLog, keepChildren, oomFile]: string[]): Promise<void> {
  if (version !== String(FORMAT_VERSION)) process.exit(2);
  const settings = {
    timeoutMs: Number(timeout) || null,
    graceMs: Number(grace),
    maxLogBytes: Number(maxLog),
    keepChildren: keepChildren === "1",
  };
  const keeping = listenForSignals(folder);
  const { desk, launch, stdout, stderr } = prepare(folder, settings.maxLogBytes);
  tellStarter("ready");
  // Standard input ends when the starter has recorded its intent, or has died. The file tells which.
  await once(process.stdin.resume(), "end").catch((error) => isSystemError(error) || Promise.reject(error));
  if (!existsSync(join(folder, FILES.intent))) return;

  const fail = (startError: ReportFile["startError"]) => {
    desk.report.startError = startError;
    desk.finish();
  };
  // Recorded first, so that a keeper which left no state file is known to have started nothing.
  const unrecorded = errnoOf(() => desk.save());
  if (unrecorded) return fail({ step: "record", errno: unrecorded });
  const badFolder = errnoOf(() => accessSync(`${launch.cwd}/.`, constants.X_OK));
  if (badFolder) return fail({ step: "cwd", errno: badFolder });

  const probe = createProbe();
  const oom = { counterFile: oomFile || null, killsBefore: readOomKills(oomFile || null) };
  const startedAt = Date.now();
  const spawned = await spawnCommand(probe, launch, [stdout.writeFd, stderr.writeFd]);
  closeSync(stdout.writeFd);
  closeSync(stderr.writeFd);
  if ("errno" in spawned) return fail({ step: "exec", errno: spawned.errno });

  const { identity, exited } = spawned;
  Object.assign(desk.report, { process: { pid: identity.pid, start: identity.start }, startedAt });
  desk.saveIfPossible();
  closeSync(1);
  openSync("/dev/null", "w"); // Takes the number 1, so that no file of the job's does.

  const child = {
    exited,
    output: { stdout: stdout.reader, stderr: stderr.reader },
    tree: viewTree(probe, jobQuery(basename(folder), identity)),
    signal: (signal: NodeJS.Signals) => void errnoOf(() => process.kill(-identity.pid, signal)),
  };
  await keeping(new Keeping(probe, desk, child, settings)).run(oom);
}

/** Listens from the first moment, and passes each signal on once there is a job to stop. */
function listenForSignals(folder: string): (keeping: Keeping) => Keeping {
  let begin: (keeping: Keeping) => void;
  const begun = new Promise<Keeping>((resolve) => {
    begin = resolve;
  });
  process.on("SIGUSR2", () => begun.then((keeping) => keeping.stop("request", readStopRequest(folder))));
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => begun.then((job) => job.stop("keeper-signal")));
  // Left to Node, SIGHUP would end the keeper and SIGUSR1 would open a debugger port.
  for (const signal of ["SIGHUP", "SIGUSR1"]) process.on(signal, () => undefined);
  return (keeping) => {
    begin(keeping);
    return keeping;
  };
}

if (isMainThread) void main(process.argv.slice(2)).then(() => process.exit(0));
else spawnAndWait();
