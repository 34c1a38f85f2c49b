import type { RowList, RowQuery } from "@lifesign/client";
import { figureListSchema, rowListSchema, rowQuerySchema } from "@lifesign/client/schemas";
import { flattenRows, matchesRow, type Row, toRows, VIEWS, type View } from "@lifesign/format";
import type { Monitor, Session } from "@lifesign/monitor";
import { earlierRuns, isRun } from "../attempts.js";
import { route } from "../http/route.js";

const MAX_ROWS = 10_000;
/** A schedule's row has this many of its last runs, however long ago they were. */
const LAST_RUNS = 5;

async function listMatching(monitor: Monitor, { all, ...filter }: RowQuery) {
  let capped = false;
  const isFiltered = Object.values(filter).some(Boolean);
  const listing = await monitor.list({
    all,
    where: isFiltered ? (session) => matchesRow(session, filter) : undefined,
    onCapped() {
      capped = true;
    },
  });
  return { ...listing, capped };
}

async function withAttempts(monitor: Monitor, { session, attempts }: Row<Session>) {
  if (!session.schedule?.cron || session.state === "ended") return { ...session, attempts };
  const runs = attempts.filter(isRun);
  return { ...session, attempts: runs.length < LAST_RUNS ? await earlierRuns(monitor, session, LAST_RUNS) : runs };
}

async function listRows(monitor: Monitor, { view = "all", ...narrowing }: RowQuery): Promise<RowList> {
  // The tallies and the rows' attempts need the sessions of every view, but those of other views may have filled the cap.
  const everyView = await listMatching(monitor, narrowing);
  const viewed = everyView.capped && view !== "all" ? await listMatching(monitor, { ...narrowing, view }) : everyView;
  const sessions = new Map([...everyView.sessions, ...viewed.sessions].map((session) => [session.id, session]));
  const rows = flattenRows(toRows([...sessions.values()])).map(({ row }) => row);
  const rowsIn = (view: View) => rows.filter(({ session }) => matchesRow(session, { view }));
  const wanted = rowsIn(view);
  return {
    rows: await Promise.all(wanted.slice(0, MAX_ROWS).map((row) => withAttempts(monitor, row))),
    tallies: Object.fromEntries(VIEWS.map((view) => [view, rowsIn(view).length])) as Record<View, number>,
    capped: viewed.capped || wanted.length > MAX_ROWS,
    warnings: viewed.warnings,
  };
}

export const rowRoutes = [
  route({
    id: "rows",
    method: "get",
    path: "/rows",
    summary: "The dashboard's list: one row for each job, filtered by what the rows show",
    query: rowQuerySchema,
    answer: rowListSchema,
    handle: ({ monitor, query }) => listRows(monitor, query),
  }),
  route({
    id: "figures",
    method: "get",
    path: "/figures",
    summary: "The CPU use, memory and ports, and the tokens and cost, of live and recently ended sessions",
    answer: figureListSchema,
    async handle({ monitor }) {
      const measured = await monitor.resources();
      const sessions = await monitor.withTokenUsage((await monitor.list()).sessions);
      const figures = sessions.flatMap(({ id, state, model, tokens, cost }) => {
        const use = state === "ended" ? undefined : measured[id];
        const resources = use ? { cpuPercent: use.cpuPercent, memoryBytes: use.memoryBytes, ports: use.ports } : null;
        return resources || tokens ? [[id, { model, tokens, cost, resources }] as const] : [];
      });
      return { figures: Object.fromEntries(figures) };
    },
  }),
];
