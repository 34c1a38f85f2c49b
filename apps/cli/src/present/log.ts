import type { Gap, Line, LineOptions, Log } from "@lifesign/logs";
import { jsonText, printLines, tell, write } from "../output.js";
import { canRedraw, paint, terminalWidth, usesColour } from "./text.js";

const gapText = ({ bytes }: Gap) => `${bytes} bytes of output were dropped here`;
const gapLine = (gap: Gap) => `${paint(`[lifesign: ${gapText(gap)}]`, "yellow")}\n`;

export async function printRaw(log: Log, options: LineOptions): Promise<void> {
  for await (const item of log.read(options)) {
    if (item.type === "gap") tell(`${gapText(item)}, before byte ${item.cursor}.`);
    else await write(item.bytes);
  }
}

export async function printJsonLines(log: Log, options: LineOptions): Promise<void> {
  const withIsoTime = (item: Line | Gap) =>
    item.type === "line" ? { ...item, time: new Date(item.time).toISOString() } : item;
  for await (const batch of log.lines(options)) await printLines(batch.map((item) => jsonText(withIsoTime(item))));
}

export async function printText(log: Log, options: LineOptions): Promise<void> {
  const coloured = { ...options, colour: usesColour() };
  if (options.follow && canRedraw()) return printLive(log, coloured);
  for await (const item of log.text(coloured)) {
    await write(typeof item === "string" || item instanceof Uint8Array ? item : gapLine(item));
  }
}

/** Keeps each stream's unfinished line below the finished ones, and redraws it as it changes. */
async function printLive(log: Log, options: LineOptions): Promise<void> {
  const { cutToWidth } = await import("./table.js");
  const unfinished = new Map<string, Line>();
  let drawn = 0;
  const erase = () => (drawn > 0 ? `\r${"\x1b[A".repeat(drawn - 1)}\x1b[J` : "");
  for await (const batch of log.lines(options)) {
    let text = erase();
    for (const item of batch) {
      if (item.type === "line" && item.partial) unfinished.set(item.stream, item);
      else if (item.type === "line") {
        unfinished.delete(item.stream);
        text += `${item.text}\n`;
      } else text += gapLine(item);
    }
    // Cut to one row each, since a line that wrapped could not be erased.
    const rows = [...unfinished.values()].map((line) =>
      cutToWidth(line.text.replaceAll("\t", " "), terminalWidth() - 1),
    );
    drawn = rows.length;
    await write(text + rows.join("\n"));
  }
  await write(erase() + [...unfinished.values()].map(({ text }) => `${text}\n`).join(""));
}
