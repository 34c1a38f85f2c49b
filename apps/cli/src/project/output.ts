import type { Output } from "@lifesign/project";
import { jsonText, printLines } from "../output.js";
import { itemText, namePrefixes } from "../present/merged.js";

/** Prints the output of several services, each line behind its service's name. */
export function outputPrinter(services: string[], json = false): (batch: Output[]) => Promise<void> {
  const prefixOf = namePrefixes(services);
  const asText = (item: Output) => `${prefixOf(item.service)} ${itemText(item)}`;
  const asJson = (item: Output) =>
    jsonText(item.type === "line" ? { ...item, time: new Date(item.time).toISOString() } : item);
  return (batch) => printLines(batch.map(json ? asJson : asText));
}
