import { needsPerson } from "@lifesign/format";
import { focusPane, parsePane } from "@lifesign/sources/panes";
import { detail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { acknowledge } from "./acknowledge.js";
import { list } from "./list.js";

export interface JumpReport {
  session: Session;
  /** The command that shows the pane, when no terminal is attached to it. A finished turn is then not taken as seen. */
  attach: string[] | null;
  /** Without a ref: those that wait or have needed a person for longer, and are in no pane that is known. */
  skipped: Session[];
}

type JumpParts = ResolveParts & Parts<"home" | "readOnly" | "policyLock" | "until" | "requireWritable">;

async function longestInNeed(parts: JumpParts): Promise<{ id: string; skipped: Session[] }> {
  const { sessions } = await list(parts, { states: ["running", "paused"] });
  const inNeed = sessions
    .filter(needsPerson)
    .sort((a, b) => (a.activitySince ?? "").localeCompare(b.activitySince ?? ""));
  const chosen = inNeed.find(({ pane }) => pane) ?? inNeed[0];
  if (!chosen) throw new MonitorError("SESSION_NOT_FOUND", "No session needs a person.");
  // One that waits is held up, so it is named even if its need is the newer one.
  const isSkipped = (session: Session, index: number) =>
    session !== chosen && !session.pane && (index < inNeed.indexOf(chosen) || session.activity === "waiting");
  return { id: chosen.id, skipped: inNeed.filter(isSkipped) };
}

function noPaneError({ id, resume, input }: Session): MonitorError {
  if (resume)
    return new MonitorError(
      "NOT_APPLICABLE",
      `Session ${id} has no terminal. \`lifesign resume ${id}\` opens it in this one.`,
    );
  const advice = input === "terminal" ? ` \`lifesign attach ${id}\` shows its terminal.` : "";
  return new MonitorError(
    "NOT_APPLICABLE",
    `Session ${id} is not known to be in a pane of tmux, WezTerm, Zellij or kitty.${advice}`,
  );
}

/** Focuses a session's pane. If a terminal then shows it, a finished turn is taken as seen. */
export async function jump(parts: JumpParts, ref: string | undefined, env: NodeJS.ProcessEnv): Promise<JumpReport> {
  const { id: chosen, skipped } = ref === undefined ? await longestInNeed(parts) : { id: ref, skipped: [] };
  const assessment = await assessRef(parts, chosen);
  const session = toSession(assessment);
  const { id } = session;
  const pane = parsePane(detail(assessment.record, "agent")?.pane);
  if (!pane || !session.pane) throw noPaneError(session);
  const result = await focusPane(parts.probe, pane, { env, signal: parts.until() });
  if (result.verdict !== "focused") {
    const code = result.verdict === "unknown" ? "CANNOT_TELL" : "NOT_RUNNING";
    throw new MonitorError(code, `Cannot focus the pane of session ${id}: ${result.detail}.`);
  }
  const isSeen = !parts.readOnly && !result.attach && session.activity === "done";
  return { session: isSeen ? await acknowledge(parts, id) : session, attach: result.attach ?? null, skipped };
}
