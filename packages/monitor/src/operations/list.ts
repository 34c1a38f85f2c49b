import type { Outcome, State } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { assess, currentSessions } from "../core/assess.js";
import { networkWarning } from "../core/home.js";
import type { Assessment } from "../core/judge.js";
import { ENDED_STATES, type ListFilter, type Listing } from "../core/list-filter.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { toSession } from "../core/session-view.js";

/** Counted from when the end was first noticed, so that what ended while nobody looked is still shown. */
export const RECENT = { ms: 86_400_000, count: 50 };

const endOf = ({ ending }: SessionRecord) => ending?.endedAt ?? ending?.noticedAt ?? 0;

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

function byNeed({ verdict: a }: Assessment, { verdict: b }: Assessment): number {
  const rank = ({ activity }: typeof a) => (activity === "waiting" ? 0 : activity === "done" ? 1 : 2);
  return rank(a) - rank(b) || (rank(a) < 2 ? (a.activitySince ?? 0) - (b.activitySince ?? 0) : 0);
}

export async function list(
  parts: AssessParts & Parts<"home" | "policyLock">,
  { all, states, kind, project, owner }: ListFilter,
): Promise<Listing> {
  const warnings = new Set([networkWarning(parts.home) ?? []].flat());
  const wanted = (state: State | Outcome) => !states || states.includes(state);
  const recent = { endedSince: Date.now() - RECENT.ms, endedLimit: RECENT.count + 1 };
  const wantsEnded = !states || states.some((state) => ENDED_STATES.includes(state));
  const range = wantsEnded ? !all && recent : { live: true };
  const records = currentSessions(parts, warnings).list({ kind, project, owner, ...range });
  const assessed = await assess(
    parts,
    records.filter(({ ending }) => !ending),
    { warnings },
  );
  const live = assessed.filter(({ verdict }) => verdict.state !== "ended" && wanted(verdict.state)).sort(byNeed);
  for (const warning of warningsWithoutDaemon(parts, assessed)) warnings.add(warning);

  const ended = [...assessed.map(({ record }) => record), ...records].filter(({ ending }) => ending && wantsEnded);
  ended.sort((a, b) => endOf(b) - endOf(a));
  if (!all && ended.length > RECENT.count) {
    ended.length = RECENT.count;
    warnings.add(
      `More than ${RECENT.count} sessions ended in the last day. To see the rest, list all, as with \`ls --all\`.`,
    );
  }
  const past = (await assess(parts, ended)).filter(
    ({ verdict }) => wanted("ended") || (verdict.outcome && wanted(verdict.outcome)),
  );
  return { sessions: [...live, ...past].map(toSession), warnings: [...warnings] };
}
