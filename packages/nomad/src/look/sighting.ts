import { foreignTextAsClause } from "@lifesign/internal/sentence";

/** Where a job was placed and when it began, as far as is known. Times are epoch milliseconds, by the node's clock. */
export interface Place {
  node: string | null;
  allocationId: string | null;
  startedAt: number | null;
}

/** What Nomad says of a job. Each `detail` is a clause. */
export type Sighting = Place &
  (
    | {
        verdict: "present";
        state: "queued" | "starting" | "running" | "stopping";
        /** Its node has begun to stop it, with SIGTERM. */
        signalled?: boolean;
        detail: string;
      }
    | {
        verdict: "ended";
        /** Whether the command began. */
        ran: boolean;
        /** Null unless the node saw the command exit. Nomad's placeholders never appear here. */
        exit: { code: number | null; signal: string | null } | null;
        endedAt: number | null;
        /** Set if it did not end by itself: someone stopped the job, or Nomad had a reason of its own. */
        stop: "request" | "nomad" | null;
        oomKilled: boolean;
        /** Why there is no exit, or why Nomad ended it. */
        detail: string;
      }
    /** The cluster is proved to be the one that it was sent to, and has no trace of it. */
    | { verdict: "absent" }
    | { verdict: "unknown"; detail: string }
  );

/** `Sighting`, under a name that tells it from the sighting of `@lifesign/sources`. */
export type NomadSighting = Sighting;

export const UNPLACED: Place = { node: null, allocationId: null, startedAt: null };

/** Nomad's own words, as a short clause. */
export const clause = (text: string) => foreignTextAsClause(text).slice(0, 500);

export const unknown = (detail: string): Sighting => ({ ...UNPLACED, verdict: "unknown", detail });
