import { setTimeout as sleep } from "node:timers/promises";
import { findUnknownOption } from "@lifesign/internal/unknown-options";
import { TerminalError } from "../errors.js";
import { idOf, type JobRef, type Jobs } from "../jobs.js";
import { type KeyboardModes, Modes } from "../modes.js";
import { awaitEcho } from "./await-echo.js";
import { encodeKey } from "./encode-key.js";
import { encodeText } from "./encode-text.js";

/** What to type, in the order of these fields. At least one of `text`, `keys`, `eof` and `raw` is needed. */
export interface Input {
  text?: string;
  /** Whether Enter follows the text. It does by default. */
  enter?: boolean;
  /** Names such as `ctrl-c`, `esc` and `up`, for a job with a terminal. */
  keys?: readonly string[];
  /** Ends the input: closes a pipe, or types a terminal's end-of-file character. */
  eof?: boolean;
  /** In place of the others: characters to pass exactly, such as those that a terminal emulator gives for keys. */
  raw?: string;
}

export interface SendOptions {
  /** How long the job's input may take to accept each part. 5 seconds by default. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Asked before each part that follows a pause, and before the first. False drops the rest, and a rejection is passed on. */
  mayType?: (part: number) => Promise<boolean>;
}

const MAX_KEYS = 256;
/**
 * Programs that read key by key tell keys from pastes by timing. They take an Enter close behind text for a pasted line
 * break, and a key close behind Esc for that key with Alt.
 */
const PAUSE_MS = 150;

/** Types into a job's terminal as a person would, or writes to its open input. Resolves once the input has taken all. */
export async function sendInput(jobs: Jobs, job: JobRef, input: Input, options: SendOptions = {}): Promise<void> {
  checkInput(input);
  const id = idOf(job);
  const { text, enter = true, keys = [], eof } = input;
  const { timeoutMs, signal } = options;
  if (input.raw !== undefined)
    return writeBursts([input.raw], (raw) => jobs.send(id, raw, { timeoutMs, signal }), options);
  const { tty, stdin } = jobs.get(id);
  if (stdin && !tty && keys.length > 0)
    throw new TerminalError("NO_TERMINAL", `Job ${id} has no terminal, so it takes text but no keys.`);
  const bursts = tty ? await burstsOf(jobs, id, input, signal) : [text === undefined ? "" : text + (enter ? "\n" : "")];
  const write = async (burst: string, index: number) => {
    const isLast = index === bursts.length - 1;
    const echoFrom = text && index === 0 && !isLast ? jobs.log(id).stats().writtenBytes : undefined;
    await jobs.send(id, burst, { eof: eof && isLast, timeoutMs, signal });
    if (text && echoFrom !== undefined) await awaitEcho(jobs.log(id), echoFrom, text, signal);
  };
  await writeBursts(bursts, write, options);
}

/** What is assumed of a program whose modes cannot be asked for. It reads key by key, and takes pastes. */
const USUAL_MODES: KeyboardModes = {
  applicationCursorKeys: false,
  bracketedPaste: true,
  kittyFlags: 0,
  modifyOtherKeys: 0,
};

/** Types into a full-screen program in a terminal that is no job's, such as a pane, through a function that writes to it. */
export async function typeInput(
  write: (characters: string) => Promise<void>,
  input: Input,
  options: SendOptions = {},
): Promise<void> {
  checkInput(input);
  const keys = [...(input.keys ?? []), ...(input.eof ? ["ctrl-d"] : [])];
  const bursts = input.raw === undefined ? encodeBursts({ ...input, keys }, USUAL_MODES, false) : [input.raw];
  await writeBursts(bursts.filter(Boolean), write, options);
}

async function writeBursts(
  bursts: string[],
  write: (burst: string, index: number) => Promise<void>,
  { signal, mayType }: SendOptions,
): Promise<void> {
  for (const [index, burst] of bursts.entries()) {
    if (index > 0) await sleep(PAUSE_MS, undefined, { signal });
    if (mayType && !(await mayType(index))) return;
    await write(burst, index);
  }
}

/** Encodes all of the input for the terminal's present modes, in parts that need a pause between them. */
async function burstsOf(jobs: Jobs, id: string, input: Input, signal?: AbortSignal): Promise<string[]> {
  const connection = await jobs.connect(id, { readOnly: true, onEvent: () => undefined, signal });
  connection.close();
  const modes = new Modes();
  modes.read(connection.restore);
  return encodeBursts(input, modes, connection.canonical);
}

function encodeBursts({ text, enter = true, keys = [] }: Input, modes: KeyboardModes, canonical: boolean): string[] {
  const bursts = [encodeText(text ?? "", modes)];
  let pause = bursts[0] !== "";
  for (const key of text !== undefined && enter ? ["enter", ...keys] : keys) {
    const encoded = encodeKey(key, modes);
    bursts.push(pause && !canonical ? encoded : bursts.pop() + encoded);
    pause = encoded === "\x1b";
  }
  return bursts;
}

function checkInput(input: Input): void {
  const refuse = (message: string) => new TerminalError("INVALID_OPTION", message);
  const { text, keys = [], eof } = input;
  const unknown = findUnknownOption(input, ["text", "enter", "keys", "eof", "raw"]);
  if (unknown) throw refuse(`Input has no field ${unknown}. Give text, enter, keys, eof or raw.`);
  if (input.raw !== undefined) {
    if (typeof input.raw === "string" && !findUnknownOption(input, ["raw"])) return;
    throw refuse("Raw input must be a string, and stands alone.");
  }
  if (text !== undefined && typeof text !== "string") throw refuse("The text to send must be a string.");
  if (!Array.isArray(keys) || keys.length > MAX_KEYS) throw refuse(`Give the keys as a list of at most ${MAX_KEYS}.`);
  if (text === undefined && keys.length === 0 && !eof)
    throw refuse("There is nothing to send. Give a text, a key or the end of the input.");
}
