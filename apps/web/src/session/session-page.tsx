import type { Client, Session } from "@lifesign/client";
import { useCallback } from "preact/hooks";
import { Link, TO_LIST } from "../app/route.js";
import { StaleBanner } from "../app/stale-banner.js";
import { OwnedJobs } from "../list/owned-jobs.js";
import { type Freshness, usePolled } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import { Notice } from "../parts/notice.js";
import { Details } from "./details.js";
import { Evidence } from "./evidence.js";
import { Output } from "./output.js";
import { Resources } from "./resources.js";
import { Timeline } from "./timeline.js";
import { Verdict } from "./verdict.js";

const TIMELINE_EVENTS = 200;

interface Props {
  sessionRef: string;
  others: readonly Session[];
  /** How fresh `others` is. */
  overview: Freshness;
}

export function SessionPage({ sessionRef, others, overview }: Props) {
  const load = useCallback(
    async (client: Client, signal: AbortSignal) => {
      // In this order, since looking at a session is what adds its latest change to the history.
      const session = await client.show(sessionRef, { signal });
      return { session, timeline: await client.timeline(session.id, { limit: TIMELINE_EVENTS }, { signal }) };
    },
    [sessionRef],
  );
  const { data, error, freshness: own } = usePolled(load);
  const freshness = { ...own, stale: own.stale || overview.stale };
  const back = (
    <Link to={TO_LIST} class="back">
      <Icon name="back" /> Sessions
    </Link>
  );

  if (error?.status === 404)
    return (
      <Notice title="No such session">
        <p>{error.message}</p>
        {back}
      </Notice>
    );
  const banner = error && !overview.stale && <StaleBanner error={error} asOf={data && own.asOf} />;
  if (!data) return banner || null;

  const { session, timeline } = data;
  return (
    <>
      {back}
      {banner}
      <Verdict session={session} freshness={freshness} />
      <OwnedJobs ownerId={session.id} sessions={others} freshness={overview} />
      <Output key={session.id} session={session} stale={freshness.stale}>
        {session.state !== "queued" && <Evidence evidence={session.evidence} freshness={freshness} />}
        {session.state !== "ended" && <Resources key={session.id} id={session.id} />}
        <Timeline timeline={timeline} session={session} freshness={freshness} />
        <Details session={session} others={others} freshness={freshness} />
      </Output>
    </>
  );
}
