import type { State } from "@lifesign/reconcile";
import type { SessionKind } from "@lifesign/store";
import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { networkWarning } from "../home.js";
import { type Session, toSession } from "../session.js";

export interface ListFilter {
  /** Includes every ended session that is kept, not only the recent ones. */
  all?: boolean;
  /** Any of these. */
  states?: readonly State[];
  kind?: SessionKind;
  project?: string;
  owner?: string;
}

export interface Listing {
  /** Live sessions first, and the newest first within each. */
  sessions: Session[];
  warnings: string[];
}

/** Counted from when the end was first noticed, so that what ended while nobody looked is still shown. */
const RECENT = { ms: 86_400_000, count: 50 };

export async function list(context: Context, { all, states, kind, project, owner }: ListFilter): Promise<Listing> {
  const { sessions: stored } = context.store;
  const records = stored.list({ kind, project, owner, endedSince: all ? undefined : Date.now() - RECENT.ms });
  const warnings = new Set([networkWarning(context.home) ?? []].flat());
  const found = (await assess(context, records, { warnings })).filter(
    ({ verdict }) => !states || states.includes(verdict.state),
  );

  const live = found.filter(({ record }) => !record.ending);
  const endOf = ({ record: { ending } }: (typeof found)[number]) => ending?.endedAt ?? ending?.noticedAt ?? 0;
  const ended = found.filter(({ record }) => record.ending).sort((a, b) => endOf(b) - endOf(a));
  if (!all && ended.length > RECENT.count) {
    warnings.add(
      `${ended.splice(RECENT.count).length} more sessions ended in the last day. List all sessions to see them.`,
    );
  }
  return { sessions: [...live, ...ended].map(toSession), warnings: [...warnings] };
}
