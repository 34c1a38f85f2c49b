import type { EvidenceItem, Session } from "@lifesign/monitor";
import { activityText, lossText, runTime, statusColour, statusText } from "./status.js";
import { commandLine, formatDuration, formatSize, paint, visible } from "./text.js";

export function sessionDetail(session: Session & { evidence: EvidenceItem[] }, now = Date.now()): string[] {
  const when = (time: string | null) => time && `${time} (${formatDuration(now - Date.parse(time))} ago)`;
  const ran = runTime(session, now);
  const { usage, source } = session;
  const fields: Record<string, string | number | null | undefined> = {
    id: session.id,
    name: session.name,
    kind: session.kind,
    state: statusText(session),
    activity: activityText(session, now),
    reason: session.reason,
    agent: [session.agent, session.conversationId].filter(Boolean).join(" "),
    prompt: session.prompt,
    pane: session.pane && `${session.pane.backend} ${session.pane.id} (${session.pane.instance})`,
    source: source && `${source.type} ${source.name}${source.server && ` (${source.server})`}`,
    log: session.logFile,
    key: session.key,
    resume: session.resume && commandLine(session.resume),
    command: session.command && commandLine(session.command),
    folder: session.cwd,
    project: session.project,
    owner: session.owner,
    started: when(session.startedAt),
    ended: when(session.endedAt),
    "ran for": session.endedAt && ran !== undefined ? formatDuration(ran) : null,
    pid: session.pid,
    keeper: session.keeperPid,
    usage: usage && `${formatDuration(usage.cpuMs)} of CPU, ${formatSize(usage.peakMemoryBytes)} at peak`,
    dropped: lossText(session),
    replaces: session.restartOf,
  };
  const age = (at: string) => (now - Date.parse(at) < 1_000 ? "" : ` (${formatDuration(now - Date.parse(at))} ago)`);
  const label = (text: string) => paint(text.padEnd(10), "dim");
  return [
    ...Object.entries(fields)
      .filter(([, value]) => value)
      .map(
        ([name, value]) =>
          label(name) + paint(visible(String(value)), name === "state" ? statusColour(session) : undefined),
      ),
    "",
    paint("Evidence", "bold"),
    ...session.evidence.map(({ source, finding, at }) => label(source) + visible(finding) + paint(age(at), "dim")),
  ];
}
