import { byNeed } from "@lifesign/format";
import { OUTCOMES } from "@lifesign/internal/outcomes";
import type { SessionRecord } from "@lifesign/store";
import { assess, currentSessions, discoverSessions } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import { networkWarning } from "../core/file-system.js";
import type { Assessment } from "../core/judge.js";
import { type ListFilter, type Listing, matchesFilter } from "../core/list-filter.js";
import { lostDatabaseWarning } from "../core/lost-database.js";
import { isOpenFailure, OPEN_FAILURES } from "../core/open-failure.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { projectScope } from "../core/project-scope.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { watchProblemOf } from "../core/trigger-view.js";

/** Counted from when the end was first noticed, so that what ended while nobody looked is still shown. */
export const RECENT = { ms: 86_400_000, count: 50 };

const endOf = ({ ending }: SessionRecord) => ending?.endedAt ?? ending?.noticedAt ?? 0;

/** The runs of schedules have a cap of their own, or a job that runs each minute would push out all other results. */
const isPastRun = (record: SessionRecord) => detailIfReadable(record, "pastRun") === true;

/** What the live sessions go without if no daemon runs, in the order of the backends. */
function warningsWithoutDaemon(
  { backends, policyLock }: Parts<"backends" | "policyLock">,
  assessments: Assessment[],
): string[] {
  const warnings = backends.all.flatMap((backend) => {
    for (const { record, backend: own } of assessments) {
      const warning = own === backend && !record.ending && backend.warningWithoutDaemon?.(record);
      if (warning) return warning;
    }
    return [];
  });
  return warnings.length > 0 && !policyLock.isHeld() ? warnings : [];
}

/** The stored ended sessions that the filter may want. The store applies the filter before its cap. */
function storedEnded({ store }: Parts<"store">, filter: ListFilter) {
  const { all, states, activities, repository, kind, project, owner, queue, where } = filter;
  // Only a live session has an activity.
  if (activities) return [];
  const scope = { live: false, project, owner, endedSince: all ? undefined : Date.now() - RECENT.ms };
  const outcomes = states && !states.includes("ended") ? OUTCOMES.filter((one) => states.includes(one)) : undefined;
  const wantsFailures = (kind ?? "job") === "job" && (outcomes?.length !== 0 || states?.includes("open-failure"));
  const failures = wantsFailures ? store.sessions.list({ ...scope, ...OPEN_FAILURES }) : [];
  if (outcomes?.length === 0) return failures;
  // Open failures do not count towards the cap, and the store cannot apply `where`, `queue` or `repository`.
  const endedLimit = all || where || queue || repository ? undefined : RECENT.count + failures.length + 1;
  const query = { ...scope, kind, outcomes, endedLimit };
  const latest = store.sessions.list(query);
  const isCrowded = latest.length === endedLimit && latest.some(isPastRun);
  return [...failures, ...latest, ...(isCrowded ? store.sessions.list({ ...query, withoutDetails: ["pastRun"] }) : [])];
}

function withProjectScope(parts: Parts<"store">, filter: ListFilter): ListFilter {
  const { project, includes } = projectScope(parts, filter.project, "read");
  return { ...filter, project, ...(includes && { where: (one) => includes(one) && (filter.where?.(one) ?? true) }) };
}

export async function list(parts: AssessParts & Parts<"home" | "policyLock">, given: ListFilter): Promise<Listing> {
  const filter = withProjectScope(parts, given);
  const { all, kind, project, owner } = filter;
  const warnings = new Set([networkWarning(parts.home) ?? [], lostDatabaseWarning(parts) ?? []].flat());
  await discoverSessions(parts, warnings);
  const stored = currentSessions(parts, warnings).list({ live: true, kind, project, owner });
  const assessed = await assess(parts, stored, { warnings });
  for (const warning of warningsWithoutDaemon(parts, assessed)) warnings.add(warning);
  for (const { record } of assessed) {
    const problem = watchProblemOf(record);
    if (problem) warnings.add(`Changes to the files of ${record.name ?? record.id} may go unnoticed: ${problem}.`);
  }
  const wanted = (assessments: Assessment[]) => assessments.map(toSession).filter((one) => matchesFilter(one, filter));

  // What has just been found ended may not have been saved, so it is added to what the store has.
  const justEnded = assessed.map(({ record }) => record).filter(({ ending }) => ending);
  const liveIds = new Set(assessed.filter(({ record }) => !record.ending).map(({ record }) => record.id));
  const byId = new Map([...justEnded, ...storedEnded(parts, filter)].map((record) => [record.id, record]));
  const ended = [...byId.values()].filter(({ id }) => !liveIds.has(id)).sort((a, b) => endOf(b) - endOf(a));
  const failures = wanted(await assess(parts, ended.filter(isOpenFailure)));

  /** The newest of these that the filter wants, and whether the cap left any out. */
  async function capped(records: SessionRecord[]): Promise<{ kept: Session[]; isCut: boolean }> {
    const most = all ? records.length : RECENT.count;
    let found: Session[] = [];
    for (let from = 0; from < records.length && found.length <= most; from += most + 1)
      found = found.concat(wanted(await assess(parts, records.slice(from, from + most + 1))));
    return { kept: found.slice(0, most), isCut: found.length > most };
  }
  const candidates = ended.filter((record) => !isOpenFailure(record));
  const pastRuns = await capped(candidates.filter(isPastRun));
  const rest = await capped(candidates.filter((record) => !isPastRun(record)));
  const shown = new Map([...pastRuns.kept, ...rest.kept].map((session) => [session.id, session]));
  const others = candidates.flatMap(({ id }) => shown.get(id) ?? []);
  // Someone who has not asked for ended sessions knows that a schedule has run before.
  if (rest.isCut || (pastRuns.isCut && filter.states)) {
    const advice = "To see the rest, list all, as with `ls --all`.";
    if (filter.onCapped) filter.onCapped();
    else warnings.add(`More than ${RECENT.count} sessions ended in the last day. ${advice}`);
  }
  const live = wanted(assessed.filter(({ record }) => !record.ending));
  return { sessions: [...live, ...failures, ...others].sort(byNeed), warnings: [...warnings] };
}
