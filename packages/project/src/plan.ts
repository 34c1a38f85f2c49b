import type { Member } from "./members.js";

export interface Change {
  service: string;
  action: "start" | "restart" | "keep" | "stop";
  /** A clause, such as "its variables changed". */
  reason: string;
  /** The id of the session that is kept, replaced or stopped. Null also for a kept step whose session was removed. */
  sessionId: string | null;
  /** The services that start before it and stop after it. */
  needs: string[];
}

/** Plain data, with no secret in it. Stops come first, and the rest in an order in which they can start. */
export interface Plan {
  file: string;
  /** From `planDown`: the further files in the same folder whose services stop too. */
  otherFiles?: string[];
  /** From `planDown`: the files in folders below whose services run, and are left running. */
  filesBelow?: string[];
  /** From `planUp`: the port of each service that asks for "auto". */
  ports?: Record<string, number>;
  changes: Change[];
}

/** The changes that stop these services. Each stops before those that it needs. */
export function stopsOf(members: Member[], reason: (member: Member) => string): Change[] {
  const ordered = new Set<Member>();
  const seen = new Set<Member>();
  const visit = (member: Member) => {
    if (seen.has(member)) return;
    seen.add(member);
    for (const other of members) if (other.needs.includes(member.service)) visit(other);
    ordered.add(member);
  };
  for (const member of members) visit(member);
  return [...ordered].map((member) => {
    const { service, needs, session } = member;
    return { service, action: "stop", reason: reason(member), sessionId: session.id, needs };
  });
}
