import type { Gap, Line, LineOptions, Log } from "@lifesign/logs";
import { jsonText, printLines, tell } from "../output.js";
import { write } from "../stdio.js";
import { fitToScreen, replace } from "./redraw.js";
import { canRedraw, paint, usesColour } from "./text.js";

const gapText = ({ bytes }: Gap) => `${bytes} bytes of output were dropped here`;
const gapLine = (gap: Gap) => `${paint(`[lifesign: ${gapText(gap)}]`, "yellow")}\n`;

export const tellIncomplete = (why: string) => tell(`The log may lack some output: ${why}.`);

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

/** A line is printed once it is finished, or at the end if it never is. */
export async function printTimed(log: Log, options: LineOptions): Promise<void> {
  const timed = ({ time, text }: Line) => `${paint(new Date(time).toISOString(), "dim")} ${text}\n`;
  const unfinished = new Map<string, Line>();
  for await (const batch of log.lines({ ...options, colour: usesColour() })) {
    let finished = "";
    for (const item of batch) {
      if (item.type === "gap") finished += gapLine(item);
      else if (item.partial) unfinished.set(item.stream, item);
      else {
        unfinished.delete(item.stream);
        finished += timed(item);
      }
    }
    await write(finished);
  }
  await write([...unfinished.values()].map(timed).join(""));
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
  const unfinished = new Map<string, string>();
  let drawn = "";
  for await (const batch of log.lines(options)) {
    let finished = "";
    for (const item of batch) {
      if (item.type === "gap") finished += gapLine(item);
      else if (item.partial) unfinished.set(item.stream, item.text);
      else {
        unfinished.delete(item.stream);
        finished += `${item.text}\n`;
      }
    }
    const pending = fitToScreen([...unfinished.values()]);
    await write(replace(drawn, finished + pending));
    drawn = pending;
  }
  await write(replace(drawn, [...unfinished.values()].map((text) => `${text}\n`).join("")));
}
