import type { Liveness } from "@lifesign/probe";
import type { Evidence, JobEvidence, Question, StopCause } from "@lifesign/reconcile";
import type { Checkout } from "@lifesign/settings";
import type { Footer } from "@lifesign/sources";
import type { SessionChanges } from "@lifesign/store";
import type { Observation } from "@lifesign/supervisor";
import type { Binding } from "./agent-binding.js";

/** The evidence that decides a session's verdict, and the facts that were found along with it. */
export interface Gathered extends Evidence {
  job?: Observation & JobEvidence;
  process?: Liveness;
  binding?: Binding;
  log?: { droppedBytes: number; diskBytes: number };
  /** What it asks, if it turns out to be waiting. `id` tells it from an earlier question with the same text. */
  question?: { text?: string; kind?: Question["kind"]; id?: string };
  /** The agent's own name for the conversation. */
  title?: string;
  checkout?: Checkout | null;
  /** The process that shows a shared server's conversation in a terminal, if one was ever known. */
  client?: Liveness;
  /** What the end of a tracked log file showed. */
  logEnd?: Footer;
  /** When a cluster's own schedule is to run it. */
  scheduledAt?: number | null;
  /** Facts that the record lacks, such as a start time. They are saved with the verdict. */
  learnt?: SessionChanges;
  /** Changes outside the database that the evidence calls for. The backend's `apply` makes them after the save. */
  planned?: readonly PlannedChange[];
}

export type PlannedChange = "download-log" | "seal" | "renew-credentials" | "close-failures";

/** What a backend found out about one session. */
export type BackendEvidence = Omit<Gathered, "now">;

/** What only the caller of an assessment knows, such as that it has just confirmed a stop. */
export interface CallerKnowledge {
  add?: BackendEvidence;
  /** Why a queued job can never start, as a sentence. */
  startFailure?: string;
  /** Why a policy calls off the start of a queued job. */
  stopCause?: StopCause;
  /** Waits for the store, and fails if it cannot take what was found: for a caller that acts on it. */
  mustSave?: boolean;
}

/** Nothing but its record keeps a queued job from starting, so a cancellation holds only once it is saved. */
export const CANCELLED: CallerKnowledge = { add: { stop: "confirmed" }, mustSave: true };

/** One thing that was found, for a person to read. Without `at`, it held when the evidence was gathered. */
export interface Fact {
  source: string;
  finding: string;
  at?: number;
}
