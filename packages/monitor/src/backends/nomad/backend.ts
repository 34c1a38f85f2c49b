// This file, paths.ts, placement.ts, start-file.ts and record-copies.ts are always loaded. The rest of the folder, and
// `@lifesign/nomad`, load only once a job on Nomad is involved.
import { existsSync, readdirSync } from "node:fs";
import { openLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import type { Action, ClusterBackend } from "../../core/backend.js";
import { explainActivity } from "../../core/explain.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { nextPoll } from "../../core/wait.js";
import { POLICIES_PAUSED } from "../job/backend.js";
import type { Clusters } from "./clusters.js";
import { nomadPaths } from "./paths.js";
import { explainPlacement, isUnsent, locationOf, placementOf } from "./placement.js";
import { findLostNomadJobs } from "./record-copies.js";

const RESULTS_AT_RISK =
  "The daemon is not running, so Nomad may collect results unseen. `lifesign daemon start` prevents that.";

const hasEntries = (folder: string) => existsSync(folder) && readdirSync(folder).length > 0;

function refusalOf({ home }: Parts<"home">, { id, kind }: SessionRecord, action: Action): string | undefined {
  if (action === "pause" || action === "continue") return `Job ${id} is on Nomad, so it cannot be paused or continued.`;
  if (action === "signal" || existsSync(nomadPaths(home).start(id))) return undefined;
  const why = kind === "job" ? "its environment was not kept" : "it was submitted from elsewhere";
  return `Job ${id} is on Nomad and ${why}, so it cannot be restarted. Run it again.`;
}

/** A job on a Nomad cluster, whether it waits to be submitted, was submitted from here or is only followed. */
export function nomadBackend(
  parts: AssessParts &
    Parts<
      "home" | "env" | "readOnly" | "ensureDaemon" | "policyLock" | "clusterFromSettings" | "until" | "requireWritable"
    >,
): ClusterBackend {
  const paths = nomadPaths(parts.home);
  let loading: Promise<Clusters> | undefined;
  async function clusters(): Promise<Clusters> {
    loading ??= import("./clusters.js").then(({ Clusters }) => new Clusters(parts));
    const loaded = await loading;
    await loaded.settings.refresh();
    return loaded;
  }

  const backend: ClusterBackend = {
    owns: ({ details }) => details.nomad !== undefined,
    runs: ({ kind }) => kind === "job",
    start: async (job, recordJob, asked) =>
      (await import("./submit.js")).startNew(parts, await clusters(), job, recordJob, asked),
    enqueueAll: async (jobs, recordJob, asked) =>
      (await import("./enqueue.js")).enqueueNew(parts, await clusters(), jobs, recordJob, asked),
    launch: async (record) => (await import("./launch.js")).launchOnNomad(parts, await clusters(), record),
    prepareRestart: async (record, env) =>
      (await import("./restart.js")).prepareNomadRestart(parts, await clusters(), record, env),
    async gather(records) {
      const loaded = await clusters();
      // It is called within a transaction, where nothing can be loaded, and always after a gather.
      const { queueNextRun } = await import("./next-attempt.js");
      backend.queueNextAttempt ??= (ended, next) => queueNextRun(parts, loaded.files, ended, next);
      return (await import("./evidence.js")).nomadEvidence(parts, loaded, records);
    },
    apply: async (record, evidence) =>
      (await import("./apply.js")).applyNomadChanges(parts, await clusters(), record, evidence),
    describe(record) {
      const placement = placementOf(record);
      return placement ? { name: placement.name, node: placement.node, nomad: locationOf(placement) } : {};
    },
    explain: (record, evidence) => [...explainPlacement(record), ...explainActivity(evidence)],
    storedLog: ({ id }) => openLog(paths.log(id)),
    refusal: (record, action) => refusalOf(parts, record, action),
    stop: async (record, options, cause) =>
      (await import("./stop.js")).stopOnNomad(parts, await clusters(), record, options, cause),
    isCancellable: (record) => isUnsent(record) && !record.ending,
    signalRemotely: async (record, signal, wholeTree) =>
      (await import("./signal.js")).signalOnNomad(await clusters(), record, signal, wholeTree),
    processes: () => ({ verdict: "unknown", cause: "other-host", detail: "its processes are on a Nomad node" }),
    log: async (record, { onIncomplete }) =>
      (await import("./log.js")).nomadLog(parts, await clusters(), record, onIncomplete),
    waitForChange: (_record, _evidence, signal) => nextPoll(signal),
    erase: async ({ id }) => (await clusters()).files.erase(id),
    isRemote: (record) => !isUnsent(record),
    warningWithoutDaemon: (record) => (isUnsent(record) ? POLICIES_PAUSED : RESULTS_AT_RISK),
    async adopt(ref) {
      // Only a whole id is looked for, and only if this user has shown that they have a cluster.
      if (!/^[0-9a-f]{12}$/.test(ref) || parts.store.sessions.find(ref).length > 0) return;
      if (parts.env.NOMAD_ADDR ?? existsSync(paths.defaultAddress))
        await (await import("./list.js")).adoptFromCluster(parts, await clusters(), ref);
    },
    findLost: (store) => findLostNomadJobs(parts, store),

    list: async (filter) => (await import("./list.js")).listCluster(parts, await clusters(), filter),
    async collect() {
      parts.requireWritable("collect from Nomad");
      if (!hasEntries(paths.unfetched) && !hasEntries(paths.access)) return { againInMs: Number.POSITIVE_INFINITY };
      return (await import("./collect.js")).collect(parts, await clusters());
    },
    diagnose: async () => (await import("./check.js")).checkNomad(parts, await clusters()),
  };
  return backend;
}
