import {
  activityText,
  commandInFolder,
  commandLine,
  formatDuration,
  formatSize,
  leftoverLines,
  runTime,
  scheduleText,
  statusText,
  tokenFields,
  watchText,
} from "@lifesign/format";
import type { EvidenceItem } from "@lifesign/monitor";
import { addressText, lossText, type Measured, portsText, statusColour } from "./status.js";
import { paint, visible } from "./text.js";
import { hanging } from "./wrap.js";

const LABEL_WIDTH = 10;
/** These are wrapped. Commands and paths are not, so that they can be copied. */
const PROSE = ["reason", "health", "prompt", "said"];

export function sessionDetail(session: Measured & { evidence: EvidenceItem[] }, now = Date.now()): string[] {
  const when = (time: string | null) => time && `${time} (${formatDuration(now - Date.parse(time))} ago)`;
  const ran = runTime(session, now);
  const { usage, source, nomad, resources, restart } = session;
  const fields: Record<string, string | number | null | undefined> = {
    id: session.id,
    name: session.name,
    title: session.title,
    kind: session.kind,
    state: statusText(session),
    activity: activityText(session, now),
    asking: session.asking,
    token: session.askingToken,
    said: session.lastMessage,
    reason: session.reason,
    health: session.health && `${session.health}. ${session.healthReason}`,
    agent: [session.agent, session.conversationId].filter(Boolean).join(" "),
    prompt: session.prompt,
    ...tokenFields(session),
    pane: session.pane && `${session.pane.backend} ${session.pane.id} (${session.pane.instance})`,
    source: source && `${source.type} ${source.name}${source.server && ` (${source.server})`}`,
    node: session.node,
    nomad: nomad && `${nomad.jobId} in ${nomad.namespace} at ${nomad.address}, from ${nomad.submitter}`,
    log: session.logFile,
    key: session.key,
    resume: session.resume && commandInFolder(session.resume, session.cwd),
    command: session.command && commandLine(session.command),
    folder: session.cwd,
    project: session.project,
    git: session.repository && `${session.repository}${session.branch ? `, on ${session.branch}` : ""}`,
    owner: session.owner,
    started: when(session.startedAt),
    ended: when(session.endedAt),
    "ran for": session.endedAt && ran !== undefined ? formatDuration(ran) : null,
    pid: session.pid,
    keeper: session.keeperPid,
    usage: usage && `${formatDuration(usage.cpuMs)} of CPU, ${formatSize(usage.peakMemoryBytes)} at peak`,
    using:
      resources &&
      `${resources.cpuPercent}% CPU and ${formatSize(resources.memoryBytes)}, in ${resources.processes === 1 ? "1 process" : `${resources.processes} processes`}`,
    address: addressText(session),
    ports: resources && portsText(resources),
    input: session.input,
    queue: session.queue,
    priority: session.priority,
    schedule: scheduleText(session),
    due: session.nextRunAt ?? session.schedule?.dueAt,
    watches: watchText(session),
    restart: restart && `${restart.policy}, ${restart.count} of ${restart.max} in a row`,
    dropped: lossText(session),
    replaces: session.restartOf,
    restarted: session.restartedAs && `as ${session.restartedAs}`,
    failure: session.openFailure
      ? "open, until it is acknowledged, restarted or removed"
      : session.acknowledgedAt && `acknowledged at ${when(session.acknowledgedAt)}`,
  };
  const age = (at: string) => (now - Date.parse(at) < 1_000 ? "" : ` (${formatDuration(now - Date.parse(at))} ago)`);
  const label = (text: string) => paint(text.padEnd(LABEL_WIDTH), "dim");
  const textOf = (name: string, text: string) =>
    PROSE.includes(name)
      ? hanging(text, LABEL_WIDTH)
      : paint(text, name === "state" ? statusColour(session) : undefined);
  const evidence = session.evidence.map(
    ({ source, finding, at }) => label(source) + hanging(visible(finding) + age(at), LABEL_WIDTH),
  );
  return [
    ...Object.entries(fields)
      .filter(([, value]) => value)
      .map(([name, value]) => label(name) + textOf(name, visible(String(value)))),
    ...(session.leftovers
      ? [
          "",
          paint(`Left running, until \`lifesign stop ${session.id}\``, "bold"),
          ...leftoverLines(session.leftovers).map(visible),
        ]
      : []),
    ...(evidence.length > 0 ? ["", paint("Evidence", "bold"), ...evidence] : []),
  ];
}
