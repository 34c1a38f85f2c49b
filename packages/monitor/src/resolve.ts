import type { SessionRecord } from "@lifesign/store";
import { drainSpool } from "./agents/spool.js";
import { type Assessment, assessOne } from "./assess.js";
import type { Context } from "./context.js";
import { detail } from "./details.js";
import { MonitorError } from "./errors.js";
import { recordOfJob } from "./job-records.js";
import { adoptIfOnNomad } from "./nomad/on-demand.js";

function theOne(ref: string, matches: SessionRecord[]): SessionRecord {
  const [first] = matches;
  if (!first) throw new MonitorError("SESSION_NOT_FOUND", `No session has the id or name "${ref}".`);
  if (matches.length === 1) return first;
  const ids = matches.map(({ id }) => id).join(", ");
  throw new MonitorError("AMBIGUOUS_REF", `"${ref}" begins more than one id (${ids}). Give more of it.`);
}

/** A ref is an id, a name (the newest session of that name), an agent's own session id, or a unique id prefix. */
export function resolveRef(context: Context, ref: string): SessionRecord {
  drainSpool(context);
  const matches = context.store.sessions.find(ref);
  if (matches.length === 0) refuseAgentKind(context, ref);
  return theOne(ref, matches);
}

/** Lists show an agent's kind where it has no name, so people take that for one. */
function refuseAgentKind({ store }: Context, ref: string): void {
  const ofKind = store.sessions.list({ live: true }).filter((record) => detail(record, "agent")?.kind === ref);
  if (ofKind.length === 0) return;
  const ids = ofKind
    .slice(0, 5)
    .map(({ id }) => id)
    .join(", ");
  throw new MonitorError("SESSION_NOT_FOUND", `"${ref}" is a kind of agent, not a name. Give an id, such as ${ids}.`);
}

export async function assessRef(context: Context, ref: string): Promise<Assessment> {
  await adoptIfOnNomad(context, ref);
  return assessOne(context, resolveRef(context, ref).id);
}

/** The same from the jobs' own files, for when the database cannot be read. Undefined if no job matches. */
export function resolveRefFromFiles({ supervisor }: Context, ref: string): SessionRecord | undefined {
  const { jobs } = supervisor.list();
  const exact = jobs.find(({ id }) => id === ref) ?? jobs.find(({ name }) => name === ref);
  const matches = exact ? [exact] : jobs.filter(({ id }) => ref !== "" && id.startsWith(ref));
  const records = matches.map((job) => ({ ...recordOfJob(job), revision: 0 }));
  return records.length > 0 ? theOne(ref, records) : undefined;
}
