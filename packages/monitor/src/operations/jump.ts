import { needsPerson } from "@lifesign/format";
import { focusPane, parsePane } from "@lifesign/sources/panes";
import { detail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { AssessParts, Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { acknowledge } from "./acknowledge.js";
import { list } from "./list.js";

export interface JumpReport {
  session: Session;
  /** The command that shows the pane, when no terminal is attached to it. */
  attach: string[] | null;
}

async function longestInNeed(parts: AssessParts & Parts<"home" | "policyLock">): Promise<string> {
  const { sessions } = await list(parts, { states: ["running", "paused"] });
  const inNeed = sessions
    .filter(needsPerson)
    .sort((a, b) => (a.activitySince ?? "").localeCompare(b.activitySince ?? ""));
  const chosen = inNeed.find(({ pane }) => pane) ?? inNeed[0];
  if (!chosen) throw new MonitorError("SESSION_NOT_FOUND", "No session needs a person.");
  return chosen.id;
}

/** Focuses a session's pane, and takes a finished turn as seen. */
export async function jump(
  parts: ResolveParts & Parts<"home" | "readOnly" | "policyLock" | "until" | "requireWritable">,
  ref: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<JumpReport> {
  const assessment = await assessRef(parts, ref ?? (await longestInNeed(parts)));
  const { id } = assessment.record;
  const pane = parsePane(detail(assessment.record, "agent")?.pane);
  if (!pane)
    throw new MonitorError(
      "NOT_APPLICABLE",
      `Session ${id} is not known to be in a pane of tmux, WezTerm, Zellij or kitty.`,
    );
  const result = await focusPane(parts.probe, pane, { env, signal: parts.until() });
  if (result.verdict !== "focused") {
    const code = result.verdict === "unknown" ? "CANNOT_TELL" : "NOT_RUNNING";
    throw new MonitorError(code, `Cannot focus the pane of session ${id}: ${result.detail}.`);
  }
  const session =
    parts.readOnly || assessment.verdict.activity !== "done" ? toSession(assessment) : await acknowledge(parts, id);
  return { session, attach: result.attach ?? null };
}
