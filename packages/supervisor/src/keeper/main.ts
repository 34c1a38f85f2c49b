// The portable keeper: a program of its own, with the contract in docs/keeper.md.
import { accessSync, closeSync, constants } from "node:fs";
import { constants as osConstants } from "node:os";
import { basename, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { createProbe } from "@lifesign/probe";
import { isSystemError } from "../errors.js";
import { readLaunch } from "../files/launch.js";
import type { ReportFile } from "../files/report.js";
import { watchOomKills } from "../oom.js";
import { jobQuery, viewTree } from "../tree.js";
import type { Command } from "./command.js";
import { Desk } from "./desk.js";
import { openPipe } from "./fifo.js";
import { awaitIntent, getReady, readArguments, releaseStarter } from "./handshake.js";
import { closeInherited } from "./inherited.js";
import { Keeping } from "./keep.js";
import { listenForSignals } from "./signals.js";
import { spawnAndWait, spawnCommand } from "./spawner.js";

function errnoOf(action: () => void): number | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return Math.abs(error.errno);
  }
}

async function main(args: string[]): Promise<void> {
  const { folder, settings, oomCounter } = readArguments(args);
  const keeping = listenForSignals(folder);
  const { desk, launch, stdout, stderr } = getReady(() => {
    closeInherited();
    const fifos = [join(folder, "stdout"), join(folder, "stderr")] as const;
    const desk = new Desk(folder, settings.maxLogBytes, [...fifos]);
    return { desk, launch: readLaunch(folder), stdout: openPipe(fifos[0]), stderr: openPipe(fifos[1]) };
  });
  if (!(await awaitIntent(folder))) return;

  const fail = (startError: ReportFile["startError"]) => {
    desk.report.startError = startError;
    desk.finish();
  };
  // Recorded first, so that a keeper which left no state file is known to have started nothing.
  const unrecorded = errnoOf(() => desk.save()) ?? errnoOf(() => desk.reserveSave());
  if (unrecorded) return fail({ step: "record", errno: unrecorded });
  const badFolder = errnoOf(() => accessSync(`${launch.cwd}/.`, constants.X_OK));
  if (badFolder) return fail({ step: "cwd", errno: badFolder });

  const probe = createProbe();
  const oomKills = watchOomKills(oomCounter);
  const startedAt = Date.now();
  const spawned = await spawnCommand(probe, launch, [stdout.writeFd, stderr.writeFd]);
  closeSync(stdout.writeFd);
  closeSync(stderr.writeFd);
  if ("errno" in spawned) return fail({ step: "exec", errno: spawned.errno });

  const { identity, exited } = spawned;
  Object.assign(desk.report, { process: { pid: identity.pid, start: identity.start }, startedAt });
  errnoOf(() => desk.saveIntoReserve()); // The job runs by now. If this fails, its starter reports it as unconfirmed.
  releaseStarter();

  const command: Command = {
    identity,
    exited,
    output: { stdout: stdout.reader, stderr: stderr.reader },
    tree: viewTree(probe, jobQuery(probe, basename(folder), identity)),
    // A group's id cannot go to another process while the group has a member, and the job ends when it has none.
    signal: (signal) => errnoOf(() => process.kill(-identity.pid, signal)) !== osConstants.errno.ESRCH,
  };
  await keeping(new Keeping(probe, desk, command, settings)).run(oomKills);
}

if (isMainThread) void main(process.argv.slice(2)).then(() => process.exit(0));
else spawnAndWait();
