import type { SessionRecord } from "@lifesign/store";
import { MonitorError } from "../core/errors.js";
import type { Parts } from "../core/parts.js";

export class NameHeldError extends MonitorError {
  /** `otherProject` is the holder's, if that is not the project of the job that was refused. */
  constructor(
    readonly holder: SessionRecord,
    otherProject?: string,
  ) {
    const held = `Session ${holder.id} has the name "${holder.name}" and has not ended.`;
    const advice = otherProject
      ? `It belongs to another project, ${otherProject}. Use another name, or one for each project, as with --per-project.`
      : "Stop it, restart it, or use another name.";
    super("NAME_HELD", `${held} ${advice}`);
  }
}

/** Two agents may report under one name, but none may take the name of a job or a tracked session. */
export function refuseNameOfOther({ store }: Parts<"store">, { id, name }: SessionRecord): void {
  const holders = name ? store.sessions.list({ live: true, name }) : [];
  const holder = holders.find((other) => other.id !== id && other.kind !== "agent");
  if (holder) throw new NameHeldError(holder);
}

/** Call it in the transaction that gives a session the name, after assessing the holders, which may have ended. */
export function refuseHeldName({ store }: Parts<"store">, name: string | null | undefined): void {
  const [holder] = name ? store.sessions.list({ live: true, name, limit: 1 }) : [];
  if (holder) throw new NameHeldError(holder);
}
