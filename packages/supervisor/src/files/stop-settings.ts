// How a job is asked to end, in its options and in its keeper's arguments.
import { constants } from "node:os";
import { signalName } from "../platform/signal-name.js";

export interface StopSettings {
  /** The signal that asks it to end, such as "INT" or "SIGINT". The default is SIGTERM. */
  stopSignal?: string;
  /** With "main", only the command gets that signal at first, and the rest of the tree once the command has exited. */
  stopScope?: "tree" | "main";
}

export function stopSignalOf({ stopSignal = "TERM" }: StopSettings): NodeJS.Signals {
  return stopSignal.toUpperCase().replace(/^(SIG)?/, "SIG") as NodeJS.Signals;
}

/** Empty for the defaults, which a keeper of any release applies. */
export function stopArguments(settings: StopSettings): [key: string, value: string][] {
  const signal = stopSignalOf(settings);
  const entries: [string, string][] = [];
  if (signal !== "SIGTERM") entries.push(["stop.signal", String(constants.signals[signal])]);
  if (settings.stopScope === "main") entries.push(["stop.scope", "main"]);
  return entries;
}

export function stopSettingsOfArguments(optional: [key: string, value: string][]): StopSettings {
  const { "stop.signal": number, "stop.scope": scope } = Object.fromEntries(optional);
  if (number !== undefined && !Object.values(constants.signals).includes(Number(number)))
    throw new Error(`it cannot use the argument stop.signal=${number}`);
  if (scope !== undefined && scope !== "main") throw new Error(`it cannot use the argument stop.scope=${scope}`);
  return { stopSignal: number && signalName(Number(number)), stopScope: scope };
}
