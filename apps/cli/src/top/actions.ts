// What the keys do to a session. Each takes the session as it was shown, and gives the sentence to show afterwards.
import { rowTitle, statusText } from "@lifesign/format";
import { describeUnconfirmed, type Monitor, MonitorError, type Session } from "@lifesign/monitor";
import { changeSinceStart } from "@lifesign/project";

const REFUSAL = /^no?$/i;

export async function reply(monitor: Monitor, shown: Session, text: string): Promise<string> {
  const { id, askingToken, agent } = shown;
  // A reply to no question has no token to check, and a "yes" in it must not approve a dialog that has opened since.
  if (askingToken === null && (await monitor.get(id)).askingToken !== null)
    throw new MonitorError("QUESTION_GONE", `${rowTitle(shown)} has begun to ask a question, so nothing was sent.`);
  // An agent's dialog is a menu, which Esc refuses.
  const refuses = agent !== null && askingToken !== null && REFUSAL.test(text);
  await monitor.send(id, refuses ? { keys: ["esc"] } : { text }, { ifAsking: askingToken ?? undefined });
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
  // Restarting an attempt stops its successor, of which the confirmation said nothing.
  if ((await monitor.get(shown.id)).restartedAs !== shown.restartedAs)
    throw new MonitorError("ALREADY_RESTARTED", `${rowTitle(shown)} has been restarted meanwhile, and was left alone.`);
  const change = await changeSinceStart(monitor, shown);
  await monitor.restart(shown.id);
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
