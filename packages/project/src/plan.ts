import { dirname, sep } from "node:path";
import type { Monitor } from "@lifesign/monitor";
import { differenceOf, readKey } from "./digest.js";
import { findProjectFile, identityOf, settledPath } from "./locate.js";
import { isLive, type Member, membersOf } from "./members.js";
import { choosePorts } from "./ports.js";
import { allNeedsOf, isStep, needsOf, type Project, reach, type Service, withInstances } from "./project.js";
import { serviceNamesIfReadable } from "./read/service-names.js";
import { readSucceededStep } from "./succeeded-steps.js";
import { requireKnown } from "./suggest.js";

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

type Decision = Pick<Change, "action" | "reason">;

function decideLive({ session }: Member, difference: string | undefined): Decision {
  if (session.state === "unknown") return { action: "keep", reason: "its state is unknown" };
  if (session.watch?.awaitsChange) return { action: "restart", reason: "it has ended, and waits for a change" };
  if (session.state === "queued" && session.restart?.count && Date.parse(session.nextRunAt ?? "") > Date.now())
    return { action: "restart", reason: "it need not wait for its restart policy" };
  if (session.state === "stopping") return { action: "restart", reason: "it is stopping" };
  return difference ? { action: "restart", reason: difference } : { action: "keep", reason: "nothing changed" };
}

function decideStep(succeeded: boolean, difference: string | undefined, wanted: string | undefined): Decision {
  const reason = succeeded ? (difference ?? wanted) : "it has not succeeded yet";
  return reason ? { action: "start", reason } : { action: "keep", reason: "it has already succeeded" };
}

const filesOf = (members: Member[]) => [...new Set(members.map(({ file }) => file))];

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
  defined: Project,
  { services: asked = [] }: { services?: readonly string[] } = {},
): Promise<Plan> {
  const { file } = defined;
  const members = await membersOf(monitor, file, { all: defined.services.some(({ after }) => after.length > 0) });
  // After the listing, which notices the services that have ended and no longer hold their ports.
  const { project, ports } = await choosePorts(monitor, defined);
  const byName = new Map(project.services.map((service) => [service.name, service]));
  const named = withInstances(asked, project.services);
  requireKnown(file, named, [...byName.keys()]);
  const chosen = reach(named.length > 0 ? named : byName.keys(), (name) => needsOf(byName.get(name) as Service));
  const key = readKey(monitor.home);

  // Backwards, because whether a step runs depends on what comes after it.
  const changes: Change[] = [];
  for (const service of project.services.filter(({ name }) => chosen.has(name)).reverse()) {
    const { name } = service;
    const last = members.find((member) => member.service === name);
    // The session of a step may have been pruned, or only an earlier one that failed may be left.
    const success = isStep(project, name) ? readSucceededStep(monitor.home, file, name) : undefined;
    const pruned = success && (!last || last.session.createdAt < success.createdAt) ? success : undefined;
    const ran = last && isLive(last) ? last : (pruned ?? last);
    const difference = ran && differenceOf(ran, service, key);
    const follower = changes.find(
      (other) => other.action !== "keep" && byName.get(other.service)?.after.includes(name),
    );
    const wanted = named.includes(name) ? "it was named" : follower && `${follower.service} comes after it`;
    let decision: Decision = { action: "start", reason: "it is not running" };
    if (last && isLive(last)) decision = decideLive(last, difference);
    else if (isStep(project, name))
      decision = decideStep(Boolean(pruned) || last?.session.outcome === "succeeded", difference, wanted);
    const sessionId = decision.action === "start" || ran !== last ? null : (last?.session.id ?? null);
    changes.unshift({ service: name, ...decision, sessionId, needs: allNeedsOf(project, service) });
  }
  // A service that was named loses the instances that it no longer has.
  const isMeant = ({ service, instanceOf }: Member) => asked.length === 0 || asked.includes(instanceOf ?? service);
  const dropped = members.filter((member) => isMeant(member) && isLive(member) && !byName.has(member.service));
  return {
    file,
    ...(ports && { ports }),
    changes: [...stopsOf(dropped, () => "it is no longer in the file"), ...changes],
  };
}

/**
 * What it takes to stop every service, or only those named and what needs them. It goes by what runs, so the file may
 * be broken or gone. `path` is as for `findProjectFile`. A folder stands for every project file in it.
 */
export async function planDown(
  monitor: Monitor,
  path = ".",
  { services: asked = [] }: { services?: readonly string[] } = {},
): Promise<Plan> {
  const members = await membersOf(monitor);
  const found = findProjectFile(
    path,
    members.map((member) => member.file),
  );
  const folder = dirname(found);
  const wholeFolder = settledPath(path) !== found;
  const isMeant = (file: string) => (wholeFolder ? dirname(file) === folder : identityOf(file) === identityOf(found));
  const live = members.filter((member) => isLive(member) && isMeant(member.file));
  const others = filesOf(live).filter((file) => identityOf(file) !== identityOf(found));
  const [file = found, ...otherFiles] = others.length === filesOf(live).length ? others : [found, ...others];
  const below = filesOf(members.filter(isLive)).filter((file) => wholeFolder && dirname(file).startsWith(folder + sep));
  const files = { file, ...(otherFiles.length > 0 && { otherFiles }), ...(below.length > 0 && { filesBelow: below }) };
  const named = withInstances(
    asked,
    live.map(({ service, instanceOf }) => ({ name: service, instanceOf })),
  );
  if (named.length === 0) return { ...files, changes: stopsOf(live, () => "the project goes down") };

  const defined = await Promise.all([...new Set([found, ...others])].map(serviceNamesIfReadable));
  requireKnown(file, named, [...new Set([...live.map(({ service }) => service), ...defined.flat()])]);
  const chosen = reach(named, (name) => live.filter(({ needs }) => needs.includes(name)).map(({ service }) => service));
  const reason = ({ service }: Member) => (named.includes(service) ? "it was named" : "it needs a service that stops");
  return {
    ...files,
    changes: stopsOf(
      live.filter(({ service }) => chosen.has(service)),
      reason,
    ),
  };
}
