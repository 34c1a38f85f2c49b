// What the keys do to a session. Each takes the session as it was shown, and gives the sentence to show afterwards.
import { rowTitle, statusText } from "@lifesign/format";
import { describeUnconfirmed, type Monitor, MonitorError, type Session } from "@lifesign/monitor";
import { changeSinceStart } from "@lifesign/project";

const REFUSAL = /^no?$/i;

export async function reply(monitor: Monitor, shown: Session, text: string): Promise<string> {
  const { id, askingToken, agent } = shown;
  // An agent's dialog is a menu, which Esc refuses.
  const refuses = agent !== null && askingToken !== null && REFUSAL.test(text);
  const guard = askingToken === null ? { unlessAsking: true } : { ifAsking: askingToken };
  await monitor.send(id, refuses ? { keys: ["esc"] } : { text }, guard);
  return `Sent ${refuses ? "Esc " : ""}to ${rowTitle(shown)}.`;
}

export async function acknowledge(monitor: Monitor, shown: Session): Promise<string> {
  const now = await monitor.get(shown.id);
  if (now.activity !== shown.activity || now.activitySince !== shown.activitySince)
    throw new MonitorError("NOT_APPLICABLE", `${rowTitle(shown)} has just changed, so it was not acknowledged.`);
  await monitor.acknowledge(shown.id);
  return `Acknowledged ${rowTitle(shown)}.`;
}

export async function restart(monitor: Monitor, shown: Session): Promise<string> {
  const change = await changeSinceStart(monitor, shown);
  // Restarting an attempt stops its successor, and the confirmation spoke only of one that was known then.
  await monitor.restart(shown.id, { ifLatest: shown.restartedAs === null });
  return `Restarted ${rowTitle(shown)}${change ? ` as it was first started, although ${change}` : ""}.`;
}

export async function stop(monitor: Monitor, shown: Session): Promise<string> {
  const report = await monitor.stop(shown.id);
  if (report.verdict !== "stopped") throw new MonitorError("CANNOT_TELL", `${describeUnconfirmed(report)}.`);
  const { session, leftoversStopped, warnings } = report;
  const title = rowTitle(shown);
  if (leftoversStopped) return `Stopped what ${title} had left running.`;
  const result = session.outcome === "stopped" ? `Stopped ${title}.` : `${title} has ended: ${statusText(session)}.`;
  return [result, ...warnings].join(" ");
}
