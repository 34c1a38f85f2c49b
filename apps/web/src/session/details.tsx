import type { Session, SessionDetail } from "@lifesign/client";
import {
  commandLine,
  formatSize,
  leftoverLines,
  rowTitle,
  runTime,
  scheduleText,
  tokenFields,
  watchText,
} from "@lifesign/format";
import type { ComponentChild } from "preact";
import { Link, toProjectLog, toSession } from "../app/route.js";
import type { Freshness } from "../live/use-polled.js";
import { Panel } from "../parts/panel.js";
import { formatSpan, formatTime } from "../words/text.js";

interface Props {
  session: SessionDetail;
  others: readonly Session[];
  freshness: Freshness;
}

export function Details({ session, others, freshness: { now, stale } }: Props) {
  const { command, cwd, project, pane, usage, droppedBytes, restartOf, conversationId, source, restart, logFile } =
    session;
  const { nomad } = session;
  const when = (time: string | null) => time && formatTime(Date.parse(time), now);
  const link = (other: Session | undefined) =>
    other && <Link to={toSession(other.id)}>{`${rowTitle(other)} (${other.id})`}</Link>;
  const ran = runTime(session, now);
  const fields: Record<string, ComponentChild> = {
    health: session.health && `${stale ? "was " : ""}${session.health}. ${session.healthReason ?? ""}`,
    command: command && <code class="command">{commandLine(command)}</code>,
    folder: cwd && <code>{cwd}</code>,
    project: project && (
      <>
        {project !== cwd && `${project} `}
        <Link to={toProjectLog(project)}>merged log</Link>
      </>
    ),
    title: session.title,
    branch: session.branch,
    kind: session.kind,
    agent: [session.agent, conversationId].filter(Boolean).join(" "),
    ...tokenFields(session),
    "left running": session.leftovers && leftoverLines(session.leftovers).map((line) => <div key={line}>{line}</div>),
    pane: pane && `${pane.backend} ${pane.id} (${pane.instance})`,
    source: source && `${source.type} ${source.name}${source.server && ` (${source.server})`}`,
    node: session.node,
    nomad: nomad && `${nomad.jobId} in ${nomad.namespace} at ${nomad.address}, from ${nomad.submitter}`,
    log: logFile && <code>{logFile}</code>,
    key: session.key,
    queue: session.queue,
    priority: session.priority,
    schedule: scheduleText(session),
    watches: watchText(session),
    restart: restart && `${restart.policy}, ${restart.count} of ${restart.max} in a row`,
    tags: Object.entries(session.tags ?? {})
      .map((pair) => pair.join("="))
      .join(", "),
    owner: link(others.find(({ id }) => id === session.owner)) ?? session.owner,
    started: when(session.startedAt),
    ended: when(session.endedAt),
    "ran for": session.endedAt && ran !== undefined && formatSpan(ran),
    pid: session.pid,
    keeper: session.keeperPid,
    usage: usage && `${formatSpan(usage.cpuMs)} of CPU, ${formatSize(usage.peakMemoryBytes)} at peak`,
    dropped: droppedBytes && formatSize(droppedBytes),
    replaces: restartOf && <Link to={toSession(restartOf)}>{restartOf}</Link>,
    "next run": link(others.find((other) => other.restartOf === session.id)),
  };
  return (
    <Panel title="Details">
      <dl class="fields">
        {Object.entries(fields)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </Panel>
  );
}
