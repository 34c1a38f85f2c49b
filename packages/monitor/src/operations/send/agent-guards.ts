// What is typed for an agent must reach neither a shell nor a dialog that it was not meant for.
import { stripVTControlCharacters } from "node:util";
import type { Input } from "@lifesign/terminal";
import { assess, currentSessions, discoverSessions } from "../../core/assess.js";
import { detailIfReadable } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import { screenProcessOf, shareTerminal } from "../../core/foreground.js";
import type { Assessment } from "../../core/judge.js";
import type { ResolveParts } from "../../core/parts.js";
import { askingTokenOf } from "../../core/question.js";

const INTERRUPTING_KEY = /^(ctrl-[cdz\\]|esc)$/i;
const APPROVAL = /^(y|yes|)$/i;
const CHOICE_NUMBER = /^\d$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches the brackets around a paste
const PASTE = /\x1b\[200~(.*?)(?:\x1b\[201~|$)/gs;

/**
 * The input as the guards judge it. Raw input that holds something and then Enter is no single key, so it counts as
 * that text. Other raw input is a key or a paste from a person who sees the screen.
 */
export function asGuarded(input: Input): Input {
  if (typeof input.raw !== "string") return input;
  const typed = input.raw.replace(PASTE, (_, pasted: string) => pasted.replace(/[\r\n]/g, " "));
  const lastEnter = Math.max(typed.lastIndexOf("\r"), typed.lastIndexOf("\n"));
  // Alt and Enter is one key.
  const isKey = lastEnter <= 0 || typed === "\x1b\r";
  return isKey ? input : { text: stripVTControlCharacters(typed.slice(0, lastEnter)) };
}

/** Whether a shell could take the input for a command, or for part of one. Even `up` recalls a command. */
export const couldBeCommand = ({ text, keys }: Input) =>
  text !== undefined || (Array.isArray(keys) && !keys.every((key) => INTERRUPTING_KEY.test(key)));

/** The live agent session that was started in a job's terminal, as from its shell. One in the foreground comes first. */
export async function agentSharingTerminal(
  parts: ResolveParts,
  job: Assessment,
  ifAsking: string | undefined,
): Promise<Assessment | undefined> {
  const { probe } = parts;
  const root = job.record.process;
  if (!root) return undefined;
  const processOf = ({ record }: Pick<Assessment, "record">) => {
    const binding = detailIfReadable(record, "agent");
    return binding?.kind ? screenProcessOf(binding) : undefined;
  };
  await discoverSessions(parts);
  const records = currentSessions(parts)
    .list({ kind: "agent", live: true })
    .filter((record) => {
      const process = processOf({ record });
      return process && shareTerminal(probe, process, root);
    });
  const agents = (await assess(parts, records)).filter(({ record }) => !record.ending);
  const inFront = agents.filter((agent) => {
    const process = processOf(agent);
    return process && probe.terminal(process)?.foreground;
  });
  if (inFront.length > 0) return inFront.find(({ verdict }) => verdict.activity === "waiting") ?? inFront[0];
  // The token of the job's own prompt shows that the input is meant for its shell.
  return ifAsking === askingTokenOf(job) ? undefined : agents[0];
}

/** A choice's number answers a dialog by itself, and an Enter behind it would answer the next. */
export function withoutSpareEnter({ verdict }: Assessment, input: Input): Input {
  return verdict.activity === "waiting" && CHOICE_NUMBER.test(input.text ?? "") ? { ...input, enter: false } : input;
}

/** An agent's dialog is a menu that ignores words, and whose first choice approves. So "no" and Enter would mean yes. */
export function refuseWordsInDialog({ record: { id }, verdict: { activity } }: Assessment, input: Input): void {
  if (input.text === undefined || input.enter === false || APPROVAL.test(input.text)) return;
  const refuse = (shows: string, advice: string) =>
    new MonitorError(
      "INVALID_OPTION",
      `Nothing was sent: session ${id} ${shows} a dialog, where Enter takes the selected choice whatever the text says. ${advice}`,
    );
  if (activity === "waiting")
    throw refuse(
      "shows",
      "Send yes, a choice's number, or the key esc to refuse. For a text field, send the text without Enter, and then that key.",
    );
  if (activity === "unknown")
    throw refuse(
      "may show",
      `Look with \`lifesign peek ${id}\`. Then send a prompt with \`--no-enter TEXT --key enter\`, or refuse a dialog with \`--key esc\`.`,
    );
}
