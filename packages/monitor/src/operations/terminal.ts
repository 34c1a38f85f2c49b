import type { TerminalSize } from "@lifesign/supervisor";
import type { AttachEnd, AttachOptions, Input, Screen, SendOptions } from "@lifesign/terminal";
import { assessOne } from "../core/assess.js";
import type { FollowScreen } from "../core/backend.js";
import { detailIfReadable } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import { requireForeground } from "../core/foreground.js";
import type { Assessment } from "../core/judge.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { askingTokenOf } from "../core/question.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { waitForEnd } from "../core/wait.js";

type TerminalParts = ResolveParts & Parts<"env" | "until" | "requireWritable">;

export interface AnswerOptions extends Omit<SendOptions, "mayType"> {
  /** A session's `askingToken`. Nothing is sent unless it still asks that very question. */
  ifAsking?: string;
}

export interface AttachReport {
  end: AttachEnd;
  /** The session as it is afterwards. If `end` is `closed` and it has not ended, its keeper was killed. */
  session: Session;
}

/** A keeper records its job's result before it closes the terminal, and exits a moment later. */
const END_FOLLOWS_MS = 2000;

const notOurs = (id: string, lacks: string) =>
  new MonitorError("NOT_APPLICABLE", `Session ${id} is not a job on this machine, so lifesign has no ${lacks} for it.`);

/** In a job's terminal, a shell may take over from the agent. Text for that needs the token of the job's own prompt. */
function guardOfAgentInJob(parts: TerminalParts, { record, evidence }: Assessment, answersQuestion: boolean) {
  const { binding, agent } = evidence;
  const { id, process: root } = record;
  if (!binding?.kind || detailIfReadable(record, "input") !== "terminal") return undefined;
  if (agent?.process?.verdict !== "gone")
    return (part: number) => requireForeground(parts, { id, binding, root }, part);
  if (answersQuestion) return undefined;
  const advice = "To type into what runs there now, attach to it, or give the token of its prompt.";
  throw new MonitorError("NOT_IN_FOREGROUND", `The agent in job ${id} has ended, so nothing was sent. ${advice}`);
}

/** An agent's dialog is a menu that ignores words, and whose first choice approves. So "no" and Enter would mean yes. */
function refuseWordsInDialog(id: string, input: Input): void {
  if (typeof input?.text !== "string" || input.enter === false || /^(y|yes|\d|)$/i.test(input.text)) return;
  const advice =
    "Send yes, a choice's number, or the key esc to refuse. For a text field, send the text without Enter, and then that key.";
  throw new MonitorError(
    "INVALID_OPTION",
    `Nothing was sent: session ${id} shows a dialog, where Enter takes the selected choice whatever the text says. ${advice}`,
  );
}

export async function send(
  parts: TerminalParts,
  ref: string,
  input: Input,
  { ifAsking, ...options }: AnswerOptions,
): Promise<{ id: string }> {
  parts.requireWritable("send input");
  const assessment = await assessRef(parts, ref);
  const { record, backend } = assessment;
  const { id } = record;
  if (!backend.terminal) throw notOurs(id, "input");
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${id} has ended, so nothing was sent.`);
  const gone = new MonitorError("QUESTION_GONE", `Session ${id} no longer asks that question, so nothing was sent.`);
  if (ifAsking !== undefined && ifAsking !== askingTokenOf(assessment)) throw gone;
  const guard = input?.text === undefined ? undefined : guardOfAgentInJob(parts, assessment, ifAsking !== undefined);
  const dialogToken = assessment.evidence.binding?.kind ? askingTokenOf(assessment) : null;
  if (dialogToken) refuseWordsInDialog(id, input);
  // One key may answer an agent's dialog, and the Enter behind it would then answer the next.
  const mayType = async (part: number) => {
    await guard?.(part);
    if (!dialogToken || (ifAsking === undefined && input.text === undefined)) return true;
    const stillAsks = dialogToken === askingTokenOf(await assessOne(parts, id));
    if (!stillAsks && part === 0) throw gone;
    return stillAsks;
  };
  await backend.terminal.send(record, input, { ...options, mayType, signal: parts.until(options.signal) });
  return { id };
}

export async function screen(parts: ResolveParts, ref: string): Promise<Screen & { id: string }> {
  const { record, backend } = await assessRef(parts, ref, "read");
  if (!backend.terminal) throw notOurs(record.id, "screen");
  return { id: record.id, ...(await backend.terminal.screen(record)) };
}

export async function resize(parts: TerminalParts, ref: string, size: TerminalSize): Promise<{ id: string }> {
  parts.requireWritable("resize a terminal");
  const { record, backend } = await assessRef(parts, ref);
  if (!backend.terminal?.resize) throw notOurs(record.id, "terminal");
  await backend.terminal.resize(record, size);
  return { id: record.id };
}

export async function followScreen(parts: ResolveParts & Parts<"until">, ref: string): Promise<FollowScreen> {
  const { record, backend } = await assessRef(parts, ref, "read");
  if (!backend.terminal?.follow) throw notOurs(record.id, "terminal");
  const follow = await backend.terminal.follow(record);
  return ({ signal } = {}) => follow({ signal: parts.until(signal) });
}

export async function attach(parts: TerminalParts, ref: string, options: AttachOptions): Promise<AttachReport> {
  if (!options.readOnly) parts.requireWritable("type into a job");
  const { record, backend } = await assessRef(parts, ref, options.readOnly ? "read" : "change");
  if (!backend.terminal) throw notOurs(record.id, "terminal");
  const end = await backend.terminal.attach(record, { ...options, signal: parts.until(options.signal) });
  const deadline = performance.now() + (end === "closed" ? END_FOLLOWS_MS : 0);
  return { end, session: toSession(await waitForEnd(parts, await assessOne(parts, record.id), { deadline })) };
}
