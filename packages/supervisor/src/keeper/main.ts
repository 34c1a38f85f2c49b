// The portable keeper: a program of its own, with the contract in docs/keeper.md.
import { basename } from "node:path";
import { isMainThread } from "node:worker_threads";
import { closeInherited } from "@lifesign/internal/descriptors";
import { createProbe } from "@lifesign/probe";
import { readLaunch } from "../files/launch.js";
import type { ReportFile } from "../files/report.js";
import { stopSettingsOfArguments } from "../files/stop-settings.js";
import { platform } from "../platform/current.js";
import { errnoOf } from "../platform/errno.js";
import { watchOomKills } from "../platform/linux/oom.js";
import { signalGroup } from "../platform/posix/signal-group.js";
import { jobQuery, viewTree } from "../processes/tree.js";
import type { Command } from "./command.js";
import { takeConditions } from "./conditions.js";
import { awaitIntent, prepareAndAnswer, readArguments, releaseStarter } from "./handshake.js";
import { JobFiles } from "./job-files.js";
import { KeeperLoop } from "./loop.js";
import { listenForSignals } from "./signals.js";
import { spawnDirectly } from "./spawn-directly.js";
import { spawnAndWait, spawnInWorker } from "./spawn-in-worker.js";
import { openStreams, outputFifos } from "./streams.js";

async function main(argv: string[]): Promise<void> {
  const args = readArguments(argv);
  const { folder, settings, oomCounter } = args;
  const forwardSignalsTo = listenForSignals(folder);
  const { files, launch, conditions, stopSettings, streams } = prepareAndAnswer(args, () => {
    closeInherited();
    const conditions = takeConditions(args.optional);
    const stopSettings = stopSettingsOfArguments(args.optional);
    const files = new JobFiles(folder, settings.maxLogBytes, outputFifos(folder));
    const streams = openStreams(folder, args.optional);
    return { files, conditions, stopSettings, streams, launch: readLaunch(folder) };
  });
  if (!(await awaitIntent(folder))) return;

  const fail = (startError: ReportFile["startError"]) => {
    files.report.startError = startError;
    files.finish();
  };
  // Recorded first, so that a keeper which left no state file is known to have started nothing.
  const unrecorded = errnoOf(() => files.save()) ?? errnoOf(() => files.reserveSave());
  if (unrecorded) return fail({ step: "record", errno: unrecorded });
  const badFolder = platform.errnoOfFolder(launch.cwd);
  if (badFolder) return fail({ step: "cwd", errno: badFolder });

  const probe = createProbe();
  const oomKills = watchOomKills(oomCounter);
  const startedAt = Date.now();
  const spawnCommand = platform.streamsAreFifos ? spawnInWorker : spawnDirectly;
  const spawned = await spawnCommand(probe, launch, conditions, streams.stdio);
  const output = streams.afterSpawn(spawned.child);
  if ("errno" in spawned) return fail({ step: "exec", errno: spawned.errno });

  const { identity, exited, unrestored } = spawned;
  if (unrestored.length > 0) files.report.unrestored = unrestored;
  Object.assign(files.report, { process: { pid: identity.pid, start: identity.start }, startedAt });
  errnoOf(() => files.saveIntoReserve()); // The job runs by now. If this fails, its starter reports it as unconfirmed.
  releaseStarter();

  const command: Command = {
    identity,
    exited,
    output,
    tree: viewTree(probe, jobQuery(probe, basename(folder), identity)),
    // A group's id cannot go to another process while the group has a member, and the job ends when it has none.
    signal: (signal) => signalGroup(identity.pid, signal),
  };
  const loop = new KeeperLoop(probe, files, command, { ...settings, ...stopSettings });
  forwardSignalsTo(loop);
  await loop.run(oomKills);
}

if (isMainThread) void main(process.argv.slice(2)).then(() => process.exit(0));
else spawnAndWait();
