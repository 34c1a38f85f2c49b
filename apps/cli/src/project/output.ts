import type { Output } from "@lifesign/project";
import { jsonText, printLines } from "../output.js";
import { summary } from "../present/status.js";
import { type Colour, paint, visible } from "../present/text.js";

const COLOURS: Colour[] = ["cyan", "green", "magenta", "blue", "yellow"];

function textOf(item: Output): string {
  if (item.type === "line") return item.text;
  const note = item.type === "gap" ? `${item.bytes} bytes of output were dropped here` : visible(summary(item.session));
  return paint(`[lifesign: ${note}]`, "yellow");
}

/** Prints the output of several services, each line behind its service's name. */
export function outputPrinter(services: string[], json = false): (batch: Output[]) => Promise<void> {
  const width = Math.max(...services.map(({ length }) => length));
  const prefixes = new Map(
    services.map((name, at) => [name, paint(`${name.padEnd(width)} |`, COLOURS[at % COLOURS.length])]),
  );
  const asText = (item: Output) => `${prefixes.get(item.service)} ${textOf(item)}`;
  const asJson = (item: Output) =>
    jsonText(item.type === "line" ? { ...item, time: new Date(item.time).toISOString() } : item);
  return (batch) => printLines(batch.map(json ? asJson : asText));
}
