import type { Supervisor, TerminalMark } from "@lifesign/supervisor";
import { TerminalError } from "./errors.js";

/** The methods of a supervisor that this package calls. */
export type Jobs = Pick<Supervisor, "connect" | "get" | "log" | "send" | "terminalMarks">;

/** A job's id, or the object that `start` gave. */
export type JobRef = string | { id: string };

export const idOf = (job: JobRef) => (typeof job === "string" ? job : job.id);

/** The size that a job's terminal began with. Refuses a job that has none. */
export function firstSize(jobs: Jobs, id: string): TerminalMark["size"] {
  const { size } = jobs.get(id);
  if (size) return size;
  throw new TerminalError("NO_TERMINAL", `Job ${id} has no terminal. Read its log, or start it with one.`);
}
