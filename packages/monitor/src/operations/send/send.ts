import type { Input, SendOptions } from "@lifesign/terminal";
import { assessOne } from "../../core/assess.js";
import { detailIfReadable } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import { requireForeground } from "../../core/foreground.js";
import type { Assessment } from "../../core/judge.js";
import type { Parts, ResolveParts } from "../../core/parts.js";
import { askingTokenOf } from "../../core/question.js";
import { assessRef } from "../../core/resolve.js";
import { notOurs } from "../terminal.js";
import {
  agentSharingTerminal,
  asGuarded,
  couldBeCommand,
  refuseWordsInDialog,
  withoutSpareEnter,
} from "./agent-guards.js";
import { claimToken, releaseIfRefused } from "./claim-token.js";
import { watchPrompt } from "./same-prompt.js";

type SendParts = ResolveParts & Parts<"env" | "until" | "requireWritable" | "supervisor">;

export interface AnswerOptions extends Omit<SendOptions, "mayType"> {
  /** A session's `askingToken`. Nothing is sent unless it still asks that very question. A token answers once. */
  ifAsking?: string;
  /** For a new prompt: nothing is sent if the session waits, since the text would then answer its question. */
  unlessAsking?: boolean;
}

const hasOwnTerminal = ({ record }: Assessment) => detailIfReadable(record, "input") === "terminal";

const questionGone = (id: string) =>
  new MonitorError("QUESTION_GONE", `Session ${id} no longer asks that question, so nothing was sent.`);

/** The session of the agent that the input is taken to be for, which may be the target itself. */
async function agentBehind(parts: SendParts, target: Assessment, input: Input, ifAsking: string | undefined) {
  const { binding, agent } = target.evidence;
  if (binding?.kind && agent?.process?.verdict !== "gone") return target;
  // A raw key comes from a person who sees the screen.
  if (!hasOwnTerminal(target) || (input.raw !== undefined && ifAsking === undefined)) return undefined;
  const sharing = await agentSharingTerminal(parts, target, ifAsking);
  if (sharing || !binding?.kind || ifAsking !== undefined || !couldBeCommand(input)) return sharing;
  const advice = "To type into what runs there now, attach to it, or give the token of its prompt.";
  const problem = `The agent in job ${target.record.id} has ended, so nothing was sent.`;
  throw new MonitorError("NOT_IN_FOREGROUND", `${problem} ${advice}`);
}

/** False once the agent's dialog has been answered. Throws if the input would meet a question that it was not meant for. */
async function mayTypeForAgent(parts: SendParts, target: Assessment, agent: Assessment, input: Input, part: number) {
  const { id } = agent.record;
  const { binding } = agent.evidence;
  if (part === 0 && !couldBeCommand(input)) return true;
  // For a target that is an agent's own session, its backend proves the foreground.
  if (binding && hasOwnTerminal(target) && couldBeCommand(input))
    await requireForeground(parts, { id, binding, root: target.record.process }, part);
  if (part === 0) refuseWordsInDialog(agent, input);
  const [before, now] = [askingTokenOf(agent), askingTokenOf(await assessOne(parts, id))];
  if (now === before) return true;
  if (before && part === 0) throw questionGone(id);
  if (before) return false;
  const result = part === 0 ? "nothing was sent" : "only the start of the input was sent";
  throw new MonitorError("QUESTION_GONE", `Session ${id} has just begun to ask a question, so ${result}.`);
}

export async function send(
  parts: SendParts,
  ref: string,
  given: Input,
  { ifAsking, unlessAsking, ...options }: AnswerOptions,
): Promise<{ id: string }> {
  parts.requireWritable("send input");
  const target = await assessRef(parts, ref);
  const { record, backend } = target;
  const { id } = record;
  if (!backend.terminal) throw notOurs(id, "input");
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${id} has ended, so nothing was sent.`);
  const agent = await agentBehind(parts, target, asGuarded(given ?? {}), ifAsking);
  const asker = [target, agent].find((session) => session && askingTokenOf(session) === ifAsking)?.record.id;
  if (ifAsking !== undefined && !(ifAsking && asker)) throw questionGone(id);
  if (unlessAsking && askingTokenOf(agent ?? target))
    throw new MonitorError("QUESTION_GONE", `Session ${id} now asks a question, so nothing was sent.`);
  const input = agent && given ? withoutSpareEnter(agent, given) : given;
  const signal = parts.until(options.signal);

  let isAtSamePrompt: (() => Promise<boolean>) | undefined;
  let partsBegun = 0;
  const mayType = async (part: number) => {
    partsBegun = part === 0 ? 0 : part + 1;
    if (agent && !(await mayTypeForAgent(parts, target, agent, asGuarded(input), part))) return false;
    if (part > 0) return isAtSamePrompt?.() ?? true;
    if (ifAsking && asker) {
      if (ifAsking !== askingTokenOf(await assessOne(parts, asker))) throw questionGone(id);
      if (!agent && hasOwnTerminal(target)) isAtSamePrompt = watchPrompt(parts, target, input.text ?? "", signal);
      claimToken(parts, asker, ifAsking);
    }
    partsBegun = 1;
    return true;
  };
  try {
    await backend.terminal.send(record, input, { ...options, mayType, signal });
  } catch (error) {
    if (ifAsking && asker && partsBegun === 1) releaseIfRefused(parts, asker, ifAsking, error);
    throw error;
  }
  return { id };
}
