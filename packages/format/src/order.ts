import { needsPerson } from "./session.js";

/** The fields that decide a session's place in a list. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface OrderFields {
  state: string;
  activity: string | null;
  activitySince: string | null;
  openFailure: boolean;
  health: string | null;
  leftovers: readonly unknown[] | null;
}

const RANK = { waiting: 0, done: 1, trouble: 2, live: 3, ended: 4 };

function rankOf({ activity, openFailure, leftovers, health, state }: OrderFields): number {
  if (activity === "waiting" || activity === "done") return RANK[activity];
  if (openFailure || leftovers || health === "unhealthy") return RANK.trouble;
  return state === "ended" ? RANK.ended : RANK.live;
}

/** It waits, has finished a turn unseen, is an open failure, is unhealthy, or has ended and left processes running. */
export function needsAttention(session: OrderFields): boolean {
  return rankOf(session) < RANK.live;
}

/** For a stable sort: waiting and then finished agents, longest first; other trouble; live sessions; ended ones. */
export function byNeed(a: OrderFields, b: OrderFields): number {
  const since = ({ activitySince }: OrderFields) => (activitySince ? Date.parse(activitySince) : 0);
  return rankOf(a) - rankOf(b) || (needsPerson(a) ? since(a) - since(b) : 0);
}
