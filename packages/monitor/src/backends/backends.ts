import type { Backend, Backends } from "../core/backend.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { agentBackend } from "./agent/backend.js";
import { jobBackend } from "./job/backend.js";
import { nomadBackend } from "./nomad/backend.js";
import { queuedBackend } from "./queued/backend.js";
import { trackedBackend } from "./tracked/backend.js";

/** Makes the backends of one monitor. To add a kind of session, add its backend to `all`. */
export function openBackends(
  parts: AssessParts &
    Parts<
      | "home"
      | "env"
      | "readOnly"
      | "findAgents"
      | "clusterFromSettings"
      | "watchesJobs"
      | "supervisor"
      | "policyLock"
      | "ensureDaemon"
      | "sources"
      | "until"
      | "requireWritable"
    >,
): Backends {
  const job = jobBackend(parts);
  const queued = queuedBackend(parts, job);
  const nomad = nomadBackend(parts);
  // The first that owns a record has it. Evidence is gathered in this order too: asking a cluster may take seconds,
  // and local evidence would by then be out of date.
  const all: Backend[] = [nomad, queued, job, agentBackend(parts), trackedBackend(parts)];
  const clusters = { nomad };
  return {
    all,
    clusters,
    of: (record) => all.find((backend) => backend.owns(record)) as Backend,
    forStart({ on, queue, after, notBefore }) {
      if (on) return clusters[on];
      return queue || after || notBefore ? queued : job;
    },
  };
}
