// Shows the conversation in an agent's own transcript as a log. Offsets and cursors are those of the transcript.
import { existsSync } from "node:fs";
import type { Message } from "@lifesign/agents";
import { tryParseJson } from "@lifesign/internal/parse-json";
import {
  createLineDecoder,
  createLineFilter,
  type Line,
  type LineOptions,
  type Log,
  openPlainLog,
} from "@lifesign/logs";
import { MonitorError } from "../../core/errors.js";

type MessagesOf = (entry: Record<string, unknown>) => Message[];

const PREFIXES: Record<Message["from"], string> = { user: "> ", agent: "", tool: "* ", error: "! " };
/** An entry that is longer holds an image or a tool's whole output, and is passed over. */
const MAX_ENTRY_BYTES = 16 * 1024 * 1024;
/** How far back a search for the last lines, or for the start of an entry, begins. */
const FIRST_WINDOW_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;

/** The whole lines of a file from an offset on, each with the offsets of its start and its end. */
async function* entriesOf(
  file: Log,
  options: LineOptions,
): AsyncGenerator<{ json: string; start: number; end: number }[]> {
  const { cursor = 0, follow, signal, finished } = options;
  let start = cursor;
  let pieces: Uint8Array[] = [];
  for await (const item of file.read({ cursor, follow, signal, finished })) {
    if (item.type === "gap") continue;
    const { bytes } = item;
    const entries = [];
    let from = 0;
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, from)) {
      const end = item.cursor - bytes.length + at + 1;
      if (end - start <= MAX_ENTRY_BYTES)
        entries.push({ json: Buffer.concat([...pieces, bytes.subarray(from, at)]).toString(), start, end });
      [pieces, start, from] = [[], end, at + 1];
    }
    if (item.cursor - start <= MAX_ENTRY_BYTES) pieces.push(bytes.subarray(from));
    yield entries;
  }
}

/** A model's text must stay text, so it loses its escape sequences as a job's output does. */
function linesOf({ from, text }: Message, find: string | undefined) {
  const decoded = createLineDecoder({ find }).write(Buffer.from(`${text.trimEnd()}\n`));
  return decoded.map((line, index) => ({
    ...line,
    text: (index > 0 && from === "tool" ? "  " : PREFIXES[from]) + line.text,
    from,
  }));
}

/** An entry has fewer lines than bytes, so its nth line can take the offset of its nth byte as its id. */
async function* linesFrom(file: Log, messagesOf: MessagesOf, options: LineOptions): AsyncGenerator<Line[]> {
  const shown = new Set<string>();
  const isNew = ({ id }: Message) => id === undefined || shown.size < shown.add(id).size;
  let time = 0;
  for await (const entries of entriesOf(file, options)) {
    yield entries.flatMap(({ json, start, end }) => {
      const entry = Object(tryParseJson(json));
      time = Date.parse(entry.timestamp) || time;
      const lines = messagesOf(entry)
        .filter(isNew)
        .flatMap((message) => linesOf(message, options.find));
      return lines.map((line, index): Line => {
        const cursor = index === lines.length - 1 ? end : start + index + 1;
        return { type: "line", id: start + index, stream: "stdout", time, ...line, partial: false, cursor };
      });
    });
  }
}

/** The id of the first of the last `count` lines that are wanted. It looks further back until it has enough. */
async function startOfLast(
  file: Log,
  messagesOf: MessagesOf,
  count: number,
  wanted: (line: Line) => boolean,
  { find, signal }: LineOptions,
) {
  const size = file.stats().writtenBytes;
  for (let window = FIRST_WINDOW_BYTES; count > 0; window *= 4) {
    const cursor = Math.max(0, size - window);
    let last: Line[] = [];
    for await (const lines of linesFrom(file, messagesOf, { cursor, find, signal }))
      last = [...last, ...lines.filter(wanted)].slice(-count);
    if (last.length === count || cursor === 0 || signal?.aborted) return last[0]?.id ?? 0;
  }
  return size;
}

/** The lines of a conversation: `> ` begins a prompt, `* ` a call of a tool, and `! ` an error. */
export function conversationLog(path: string, messagesOf: MessagesOf): Log {
  const file = openPlainLog(path);

  async function* lines(options: LineOptions = {}): AsyncGenerator<Line[]> {
    const { cursor = 0, tail, since = 0, grep, find, stream } = options;
    if (stream !== undefined)
      throw new MonitorError("INVALID_OPTION", "A conversation has no stdout and stderr to keep apart.");
    // The file's own reader checks the options, and that the cursor is within it.
    await file
      .read({ cursor, tail, follow: options.follow, signal: AbortSignal.abort() })
      [Symbol.asyncIterator]()
      .next();
    const matches = createLineFilter({ find, grep });
    const wanted = (line: Line) => line.time >= since && matches(line);
    const exists = tail !== undefined && existsSync(path);
    const first = Math.max(cursor, exists ? await startOfLast(file, messagesOf, tail, wanted, options) : 0);
    // The first line may be in the middle of an entry, or repeat a message from just before it.
    const from = Math.max(0, first - FIRST_WINDOW_BYTES);
    for await (const batch of linesFrom(file, messagesOf, { ...options, cursor: from })) {
      const kept = batch.filter((line) => line.cursor > first && wanted(line));
      if (kept.length > 0) yield kept;
    }
  }

  async function* text(options?: LineOptions): AsyncGenerator<string> {
    for await (const batch of lines(options)) yield batch.map(({ text }) => `${text}\n`).join("");
  }

  return { stats: file.stats, read: file.read, lines, text };
}
