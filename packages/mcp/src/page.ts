import type { Gap, Line, LineOptions, Log } from "@lifesign/logs";

export interface Page {
  text: string;
  /** Reading on from here loses nothing, and repeats only a line that had no newline yet. */
  cursor: number;
  /** More output follows the cursor already. */
  more?: true;
  /** How many of the lines that `tail` asked for did not fit. They came before the text. */
  omittedLines?: number;
}

const textOf = (item: Line | Gap) =>
  `${item.type === "gap" ? `[lifesign: ${item.bytes} bytes of output were dropped here]` : item.text}\n`;

/** Up to `maxBytes` of a log: its newest lines for a `tail`, and otherwise the first after the cursor. */
export async function readPage(log: Log, options: LineOptions, maxBytes: number): Promise<Page> {
  const lines: string[] = [];
  let { cursor = 0 } = options;
  let bytes = 0;
  let omittedLines = 0;
  for await (const batch of log.lines(options)) {
    for (const item of batch) {
      const line = textOf(item);
      bytes += Buffer.byteLength(line);
      // A line is never split, and the log clips it. So one always fits, and paging always moves on.
      if (bytes > maxBytes && lines.length > 0 && options.tail === undefined)
        return { text: lines.join(""), cursor, more: true };
      lines.push(line);
      cursor = item.cursor;
      for (; bytes > maxBytes && lines.length > 1; omittedLines++) bytes -= Buffer.byteLength(lines.shift() ?? "");
    }
  }
  return { text: lines.join(""), cursor, ...(omittedLines > 0 && { omittedLines }) };
}

/** The end of a job's output, for a reply that says how it ended. A session may have no log. */
export async function lastOutput(open: Promise<Log>, maxBytes: number): Promise<Page | undefined> {
  try {
    return await readPage(await open, { tail: 20 }, maxBytes);
  } catch (error) {
    if (["NOT_APPLICABLE", "LOG_NOT_FOUND"].includes((error as { code?: string }).code ?? "")) return undefined;
    throw error;
  }
}
