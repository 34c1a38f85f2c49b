import type { Monitor } from "@lifesign/monitor";
import { differenceOf, readKey } from "./digest.js";
import { isLive, type Member, membersOf } from "./members.js";
import { type Change, type Plan, stopsOf } from "./plan.js";
import { choosePorts } from "./ports.js";
import { allNeedsOf, isStep, needsOf, type Project, reach, type Service, withInstances } from "./project.js";
import { readSucceededStep } from "./succeeded-steps.js";
import { requireKnown } from "./suggest.js";

type Decision = Pick<Change, "action" | "reason">;

function decideLive({ session }: Member, difference: string | undefined): Decision {
  if (session.state === "unknown") return { action: "keep", reason: "its state is unknown" };
  if (session.watch?.awaitsChange) return { action: "restart", reason: "it has ended, and waits for a change" };
  if (session.state === "queued" && session.restart?.count && Date.parse(session.nextRunAt ?? "") > Date.now())
    return { action: "restart", reason: "it need not wait for its restart policy" };
  if (session.state === "stopping") return { action: "restart", reason: "it is stopping" };
  return difference ? { action: "restart", reason: difference } : { action: "keep", reason: "nothing changed" };
}

/** A step's latest run, if that succeeded. Its session may have been pruned, with only an earlier one that failed left. */
function lastSuccess(last: Member | undefined, noted: ReturnType<typeof readSucceededStep>) {
  if (noted && (!last || last.session.createdAt < noted.createdAt)) return { digests: noted, sessionId: null };
  return last?.session.outcome === "succeeded" ? { digests: last, sessionId: last.session.id } : undefined;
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
    const change = (decision: Decision, sessionId: string | null = null) =>
      changes.unshift({ service: name, ...decision, sessionId, needs: allNeedsOf(project, service) });
    if (last && isLive(last)) change(decideLive(last, differenceOf(last, service, key)), last.session.id);
    else if (!isStep(project, name)) change({ action: "start", reason: "it is not running" });
    else {
      const success = lastSuccess(last, readSucceededStep(monitor.home, file, name));
      const follower = changes.find(
        (other) => other.action !== "keep" && byName.get(other.service)?.after.includes(name),
      );
      const wanted = named.includes(name) ? "it was named" : follower && `${follower.service} comes after it`;
      const reason = success ? (differenceOf(success.digests, service, key) ?? wanted) : "it has not succeeded yet";
      if (reason) change({ action: "start", reason });
      else change({ action: "keep", reason: "it has already succeeded" }, success?.sessionId);
    }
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
