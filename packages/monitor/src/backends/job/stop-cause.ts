// Why a job was stopped is one mark, named for the cause's type and followed by its measurement if it has one.
import type { PassedRuns, StopCause } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import type { Policy } from "../../core/policy.js";
import { marksOf, setMark } from "./marks.js";

/** The causes that stop a job which has begun. The others only call a start off, and go straight into its ending. */
type MarkedCause = Exclude<StopCause, PassedRuns>;

/** The name of a mark must fit in 255 bytes, so a long path keeps only its end. */
function shortPath(path: string): string {
  const characters = [...path];
  while (Buffer.byteLength(characters.join("")) > 150) characters.splice(0, 2, "…");
  return Buffer.from(characters.join("")).toString("base64url");
}

/** For each cause: the text to store with it, and how to make the cause again from that and the job's policy. */
const CAUSES: {
  [Cause in MarkedCause as Cause["type"]]: {
    measurement?(cause: Cause): number | string;
    restore(measurement: string, policy: Policy | undefined): Cause | undefined;
  };
} = {
  "over-memory": {
    measurement: ({ usedBytes }) => usedBytes,
    restore: (used, { maxMemoryBytes: limitBytes } = {}) =>
      limitBytes === undefined ? undefined : { type: "over-memory", usedBytes: Number(used), limitBytes },
  },
  "owner-ended": { restore: () => ({ type: "owner-ended" }) },
  "files-changed": {
    measurement: ({ path }) => shortPath(path),
    restore: (path) => ({ type: "files-changed", path: Buffer.from(path, "base64url").toString() }),
  },
  unhealthy: {
    measurement: ({ failedChecks }) => failedChecks,
    restore: (checks) => ({ type: "unhealthy", failedChecks: Number(checks) }),
  },
};

export function recordStopCause(parts: Parts<"supervisor">, id: string, cause: StopCause): void {
  if ("runs" in cause) return;
  const measurement = CAUSES[cause.type].measurement?.(cause as never);
  setMark(parts, id, measurement === undefined ? cause.type : `${cause.type}-${measurement}`);
}

/** Undefined unless a policy stopped the job. */
export function readStopCause(parts: Parts<"supervisor">, record: SessionRecord): StopCause | undefined {
  const marks = [...marksOf(parts, record.id).keys()];
  for (const [type, { restore }] of Object.entries(CAUSES)) {
    const mark = marks.find((name) => name === type || name.startsWith(`${type}-`));
    const cause = mark && restore(mark.slice(type.length + 1), detailIfReadable(record, "policy"));
    if (cause) return cause;
  }
  return undefined;
}

const RESTARTS_CANCELLED = "stop-asked";

/** From now on nothing gives the job another attempt, however it ends. */
export function cancelRestarts(parts: Parts<"supervisor">, id: string): void {
  setMark(parts, id, RESTARTS_CANCELLED);
}

export function areRestartsCancelled(parts: Parts<"supervisor">, id: string): boolean {
  return marksOf(parts, id).has(RESTARTS_CANCELLED);
}
