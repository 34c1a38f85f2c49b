import { leftoverLines, typedCommand } from "@lifesign/format";
import type { Session } from "@lifesign/monitor";

const COMMAND_CHARACTERS = 200;

export const clip = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Every word of a reply costs the agent context, so fields that do not apply are left out. */
export function withoutNulls(fields: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined));
}

/** What an agent needs to know of a session. `show` has the rest. */
export function brief(session: Session, own: boolean): Record<string, unknown> {
  const { id, name, kind, state, health, outcome, exitCode, signal, reason, cwd, startedAt, endedAt } = session;
  return withoutNulls({
    id,
    name,
    kind,
    state,
    health,
    outcome,
    exitCode,
    signal,
    cwd,
    startedAt,
    endedAt,
    own,
    reason: clip(reason, 500),
    activity: session.activity === "unknown" ? null : session.activity,
    turnOutcome: session.turnOutcome,
    agent: session.agent,
    branch: session.agent && session.branch,
    command: session.command && clip(typedCommand(session.command), COMMAND_CHARACTERS),
    // What another agent asks its user is not this one's business.
    asking: own ? session.asking : null,
    askingToken: own ? session.askingToken : null,
    project: session.project === cwd ? null : session.project,
    node: session.node,
    nextRunAt: session.nextRunAt,
    restartedAs: session.restartedAs,
    openFailure: session.openFailure || null,
    leftovers:
      session.leftovers &&
      leftoverLines(session.leftovers)
        .slice(0, 5)
        .map((line) => clip(line, COMMAND_CHARACTERS)),
    droppedBytes: session.droppedBytes || null,
  });
}
