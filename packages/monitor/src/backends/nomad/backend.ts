// This file, paths.ts, placement.ts and record-copies.ts are always loaded. The rest of the folder, and `@lifesign/nomad`, load
// only once a job on Nomad is involved.
import { existsSync, readdirSync } from "node:fs";
import { openLog } from "@lifesign/logs";
import type { Action, ClusterBackend } from "../../core/backend.js";
import { ok } from "../../core/diagnosis.js";
import { explainActivity } from "../../core/explain.js";
import { ALREADY_ENDED, cannotStop } from "../../core/outside-process.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { nextPoll } from "../../core/wait.js";
import type { Clusters } from "./clusters.js";
import { nomadPaths } from "./paths.js";
import { explainPlacement, locationOf, placementOf, requirePlacement } from "./placement.js";
import { findLostNomadJobs } from "./record-copies.js";

const CANNOT_BE: Record<Action, string> = {
  signal: "signalled. `stop` ends it, and `nomad alloc signal` sends other signals",
  pause: "paused or continued",
  continue: "paused or continued",
  restart: "restarted: its environment is not kept. Run it again",
};

/** A job on a Nomad cluster, whether it was submitted from here or only followed. */
export function nomadBackend(
  parts: AssessParts & Parts<"home" | "env" | "readOnly" | "ensureDaemon" | "until" | "requireWritable">,
): ClusterBackend {
  const paths = nomadPaths(parts.home);
  let loading: Promise<Clusters> | undefined;
  const clusters = () => (loading ??= import("./clusters.js").then(({ Clusters }) => new Clusters(parts)));

  return {
    owns: ({ details }) => details.nomad !== undefined,
    runs: ({ kind }) => kind === "job",
    start: async (job, recordJob, asked) =>
      (await import("./submit.js")).submit(parts, await clusters(), job, recordJob, asked),
    gather: async (records) => (await import("./evidence.js")).nomadEvidence(parts, await clusters(), records),
    apply: async (record, evidence) =>
      (await import("./apply.js")).applyNomadChanges(parts, await clusters(), record, evidence),
    describe(record) {
      const placement = placementOf(record);
      return placement ? { name: placement.name, node: placement.node, nomad: locationOf(placement) } : {};
    },
    explain: (record, evidence) => [...explainPlacement(record), ...explainActivity(evidence)],
    storedLog: ({ id }) => openLog(paths.log(id)),
    refusal: ({ id }, action) => `Job ${id} is on Nomad, so it cannot be ${CANNOT_BE[action]}.`,
    async stop(record, options) {
      if (record.ending?.outcome === "lost")
        return cannotStop("Nomad no longer runs it, but nobody saw its command exit");
      if (record.ending) return ALREADY_ENDED;
      const { cluster, job } = requirePlacement(record);
      return { result: await (await clusters()).of(cluster).stop(job, options) };
    },
    processes: () => ({ verdict: "unknown", cause: "other-host", detail: "its processes are on a Nomad node" }),
    log: async ({ id }, { onIncomplete }) =>
      (await import("./log.js")).nomadLog(parts, await clusters(), id, onIncomplete),
    waitForChange: (_record, _evidence, signal) => nextPoll(signal),
    erase: async ({ id }) => (await clusters()).files.erase(id),
    isRemote: () => true,
    warningWithoutDaemon: () =>
      "The daemon is not running, so Nomad may collect results unseen. `lifesign daemon start` prevents that.",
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
      const hasWork = existsSync(paths.unfetched) && readdirSync(paths.unfetched).length > 0;
      if (!hasWork) return { againInMs: Number.POSITIVE_INFINITY };
      return (await import("./collect.js")).collect(parts, await clusters());
    },
    async diagnose() {
      if (!parts.env.NOMAD_ADDR) return ok("not used: NOMAD_ADDR is not set");
      return (await import("./check.js")).checkNomad(await clusters());
    },
  };
}
