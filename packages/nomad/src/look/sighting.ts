import { foreignTextAsClause } from "@lifesign/internal/sentence";
import type { Position } from "../job/job.js";

/** Where a job was placed and when it began, as far as is known. Times are epoch milliseconds, by the node's clock. */
export interface Place {
  node: string | null;
  allocationId: string | null;
  startedAt: number | null;
}

/** What is known of a run's place among the runs of a job that Nomad restarts or schedules. */
export interface Succession {
  /** Store it in the job: it names the run once that exists, so that no later one is taken for it. */
  position?: Position;
  /**
   * Set once this run is over, if Nomad has made another or is to: a restart, or the schedule's next launch. `dueAt` is
   * the time of a launch that has been made.
   */
  next?: { type: "restart" | "launch"; position: Position; dueAt?: number };
  /** It failed, and Nomad has restarted it as often as it may. */
  gaveUp?: boolean;
}

/** What Nomad says of a job. Each `detail` is a clause. */
export type Sighting = Place &
  Succession &
  (
    | {
        verdict: "present";
        state: "queued" | "starting" | "running" | "stopping";
        /** Its node has begun to stop it, with SIGTERM. */
        signalled?: boolean;
        /** It waits for a time of its schedule. */
        awaitsLaunch?: boolean;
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
        /** Whether its timeout ended it: "unproven" if it may have, and the node no longer has the note that tells. */
        timeout?: "reached" | "unproven";
        /** The signal that it died of is one that Nomad had been asked to send. */
        signalSent?: boolean;
        oomKilled: boolean;
        /** Why there is no exit, or why Nomad ended it. */
        detail: string;
      }
    /** The cluster is proved to be the one that it was sent to, and has no trace of it. It may stand for several `runs`. */
    | { verdict: "absent"; runs?: number }
    | { verdict: "unknown"; detail: string }
  );

/** `Sighting`, under a name that tells it from the sighting of `@lifesign/sources`. */
export type NomadSighting = Sighting;

export const UNPLACED: Place = { node: null, allocationId: null, startedAt: null };

/** Nomad's own words, as a short clause. */
export const clause = (text: string) => foreignTextAsClause(text).slice(0, 500);

export const unknown = (detail: string): Sighting => ({ ...UNPLACED, verdict: "unknown", detail });
