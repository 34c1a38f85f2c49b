import type { Verdict } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable, readDetail, valueIfRead } from "./details.js";
import { hasHealthCheck } from "./policy.js";
import type { Health } from "./session.js";

/** A check's result that has not changed is stored again this often, and believed for three times as long. */
export const HEALTH_REFRESH_MS = 10_000;

/** A job's health, from the stored result of its last check. */
export function healthOf(
  record: SessionRecord,
  { state }: Verdict,
  now: number,
): { health: Health | null; healthReason: string | null } {
  const applies = hasHealthCheck(detailIfReadable(record, "policy")?.ready) && state !== "ended" && state !== "queued";
  if (!applies) return { health: null, healthReason: null };
  if (state === "unknown") return { health: "unknown", healthReason: "It is not known to be running." };
  const reading = readDetail(record, "health");
  if (reading.verdict === "unreadable")
    return { health: "unknown", healthReason: "The result of its last check cannot be read." };
  const last = valueIfRead(reading);
  if (Math.abs(now - (last?.at ?? record.startedAt ?? now)) > 3 * HEALTH_REFRESH_MS) {
    return { health: "unknown", healthReason: "It has not been checked in the last 30s." };
  }
  return { health: last?.health ?? "starting", healthReason: last?.reason ?? "It has not been checked yet." };
}
