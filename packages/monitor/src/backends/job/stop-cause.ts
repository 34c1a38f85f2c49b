// Why a job was stopped is one mark, named for the cause's type and followed by its measurement if it has one.
import type { StopCause } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import type { Policy } from "../../core/policy.js";
import { marksOf, setMark } from "./marks.js";

/** For each cause: the number to store with it, and how to make the cause again from that and the job's policy. */
const CAUSES: {
  [Cause in StopCause as Cause["type"]]: {
    amount?(cause: Cause): number;
    restore(amount: number, policy: Policy | undefined): Cause | undefined;
  };
} = {
  "over-memory": {
    amount: ({ usedBytes }) => usedBytes,
    restore: (usedBytes, { maxMemoryBytes: limitBytes } = {}) =>
      limitBytes === undefined ? undefined : { type: "over-memory", usedBytes, limitBytes },
  },
  "owner-ended": { restore: () => ({ type: "owner-ended" }) },
};

export function recordStopCause(parts: Parts<"supervisor">, id: string, cause: StopCause): void {
  const amount = CAUSES[cause.type].amount?.(cause as never);
  setMark(parts, id, amount === undefined ? cause.type : `${cause.type}-${amount}`);
}

/** Undefined unless a policy stopped the job. */
export function readStopCause(parts: Parts<"supervisor">, record: SessionRecord): StopCause | undefined {
  const marks = [...marksOf(parts, record.id).keys()];
  for (const [type, { restore }] of Object.entries(CAUSES)) {
    const mark = marks.find((name) => name === type || name.startsWith(`${type}-`));
    const cause = mark && restore(Number(mark.slice(type.length + 1)), detailIfReadable(record, "policy"));
    if (cause) return cause;
  }
  return undefined;
}

const RESTARTS_CANCELLED = "stop-asked";

/** From now on the job's restart policy no longer applies, however it ends. */
export function cancelRestarts(parts: Parts<"supervisor">, id: string): void {
  setMark(parts, id, RESTARTS_CANCELLED);
}

export function areRestartsCancelled(parts: Parts<"supervisor">, id: string): boolean {
  return marksOf(parts, id).has(RESTARTS_CANCELLED);
}
