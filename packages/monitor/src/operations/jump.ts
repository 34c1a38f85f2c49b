import { needsPerson } from "@lifesign/format";
import { focusPane, parsePane } from "@lifesign/sources/panes";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { acknowledge } from "./activity.js";
import { list } from "./list.js";

export interface JumpReport {
  session: Session;
  /** The command that shows the pane, when no terminal is attached to it. */
  attach: string[] | null;
}

async function longestInNeed(context: Context): Promise<string> {
  const { sessions } = await list(context, { states: ["running", "paused"] });
  const inNeed = sessions
    .filter(needsPerson)
    .sort((a, b) => (a.activitySince ?? "").localeCompare(b.activitySince ?? ""));
  const chosen = inNeed.find(({ pane }) => pane) ?? inNeed[0];
  if (!chosen) throw new MonitorError("SESSION_NOT_FOUND", "No session needs a person.");
  return chosen.id;
}

/** Focuses a session's pane, and takes a finished turn as seen. */
export async function jump(context: Context, ref: string | undefined, env: NodeJS.ProcessEnv): Promise<JumpReport> {
  const assessment = await assessRef(context, ref ?? (await longestInNeed(context)));
  const { id } = assessment.record;
  const pane = parsePane(detail(assessment.record, "agent")?.pane);
  if (!pane)
    throw new MonitorError(
      "NOT_APPLICABLE",
      `Session ${id} is not known to be in a pane of tmux, WezTerm, Zellij or kitty.`,
    );
  const result = await focusPane(context.probe, pane, { env, signal: context.until() });
  if (result.verdict !== "focused") {
    const code = result.verdict === "unknown" ? "CANNOT_TELL" : "NOT_RUNNING";
    throw new MonitorError(code, `Cannot focus the pane of session ${id}: ${result.detail.replace(/\.$/, "")}.`);
  }
  const session = context.readOnly ? toSession(assessment) : await acknowledge(context, id);
  return { session, attach: result.attach ?? null };
}
