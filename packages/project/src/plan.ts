import type { Monitor } from "@lifesign/monitor";
import { digestsOf, readKey } from "./digest.js";
import { hasCode } from "./errors.js";
import { findProjectFile } from "./locate.js";
import { isLive, liveMembersOf, type Member, membersOf } from "./members.js";
import { allNeedsOf, isStep, needsOf, type Project, reach, type Service } from "./project.js";
import { readProject } from "./read/read.js";
import { requireKnown } from "./suggest.js";

export interface Change {
  service: string;
  action: "start" | "restart" | "keep" | "stop";
  /** A clause, such as "its variables changed". */
  reason: string;
  /** The id of the session that is kept, replaced or stopped. */
  sessionId: string | null;
  /** The services that start before it and stop after it. */
  needs: string[];
}

/** Plain data, with no secret in it. Stops come first, and the rest in an order in which they can start. */
export interface Plan {
  file: string;
  changes: Change[];
}

type Decision = Pick<Change, "action" | "reason">;

function differenceOf(member: Member, service: Service, key: Buffer | undefined): string | undefined {
  if (!key) return "the key to its digest is gone";
  const { definition, variables } = digestsOf(key, service);
  if (member.definition !== definition) return "its definition changed";
  return member.variables === variables ? undefined : "its variables changed";
}

function decideLive({ session }: Member, difference: string | undefined): Decision {
  if (session.state === "unknown") return { action: "keep", reason: "its state is unknown" };
  if (session.state === "stopping") return { action: "restart", reason: "it is stopping" };
  return difference ? { action: "restart", reason: difference } : { action: "keep", reason: "nothing changed" };
}

function decideStep(last: Member | undefined, difference: string | undefined, wanted: string | undefined): Decision {
  const reason = last?.session.outcome === "succeeded" ? (difference ?? wanted) : "it has not succeeded yet";
  return reason ? { action: "start", reason } : { action: "keep", reason: "it has already succeeded" };
}

/** Each comes before those that it needs. */
function stopsOf(members: Member[], reason: (member: Member) => string): Change[] {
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

/** What it takes to have every service running as the file defines it, or only those named and what they need. */
export async function planUp(
  monitor: Monitor,
  project: Project,
  { services: named = [] }: { services?: readonly string[] } = {},
): Promise<Plan> {
  const { file } = project;
  const byName = new Map(project.services.map((service) => [service.name, service]));
  requireKnown(file, named, [...byName.keys()]);
  const chosen = reach(named.length > 0 ? named : byName.keys(), (name) => needsOf(byName.get(name) as Service));
  const members = await membersOf(monitor, file, { all: project.services.some(({ after }) => after.length > 0) });
  const key = readKey(monitor.home);

  // Backwards, because whether a step runs depends on what comes after it.
  const changes: Change[] = [];
  for (const service of project.services.filter(({ name }) => chosen.has(name)).reverse()) {
    const { name } = service;
    const last = members.find((member) => member.service === name);
    const difference = last && differenceOf(last, service, key);
    const follower = changes.find(
      (other) => other.action !== "keep" && byName.get(other.service)?.after.includes(name),
    );
    const wanted = named.includes(name) ? "it was named" : follower && `${follower.service} comes after it`;
    let decision: Decision = { action: "start", reason: "it is not running" };
    if (last && isLive(last)) decision = decideLive(last, difference);
    else if (isStep(project, name)) decision = decideStep(last, difference, wanted);
    const sessionId = decision.action === "start" ? null : (last?.session.id ?? null);
    changes.unshift({ service: name, ...decision, sessionId, needs: allNeedsOf(project, service) });
  }
  const dropped = members.filter((member) => named.length === 0 && isLive(member) && !byName.has(member.service));
  return { file, changes: [...stopsOf(dropped, () => "it is no longer in the file"), ...changes] };
}

async function namesIn(file: string): Promise<string[]> {
  try {
    return (await readProject(file)).services.map(({ name }) => name);
  } catch (error) {
    if (hasCode(error, "INVALID_CONFIG")) return [];
    throw error;
  }
}

/**
 * What it takes to stop every service, or only those named and what needs them. It goes by what runs, so the file may
 * be broken or gone. `path` is as for `findProjectFile`.
 */
export async function planDown(
  monitor: Monitor,
  path = ".",
  { services: named = [] }: { services?: readonly string[] } = {},
): Promise<Plan> {
  const file = findProjectFile(
    path,
    (await membersOf(monitor)).map((member) => member.file),
  );
  const live = await liveMembersOf(monitor, file);
  if (named.length === 0) return { file, changes: stopsOf(live, () => "the project goes down") };

  requireKnown(file, named, [...new Set([...live.map(({ service }) => service), ...(await namesIn(file))])]);
  const chosen = reach(named, (name) => live.filter(({ needs }) => needs.includes(name)).map(({ service }) => service));
  const reason = ({ service }: Member) => (named.includes(service) ? "it was named" : "it needs a service that stops");
  return {
    file,
    changes: stopsOf(
      live.filter(({ service }) => chosen.has(service)),
      reason,
    ),
  };
}
