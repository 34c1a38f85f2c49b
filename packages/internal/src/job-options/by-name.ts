// Flags, the keys of a service and the inputs of MCP's `run` are flat, and go by each option's `name`.
import { ENTRIES, type Entry, isSettingOf, setValue, type Values } from "./entries.js";
import type { OptionsOf } from "./types.js";

/** Gives `{ ready: { port: 80 } }` for `{ readyPort: 80 }`. Values of other names are passed over. */
export function optionsByName(values: object, entries: readonly Entry[]): OptionsOf {
  const options: Values = {};
  for (const entry of entries) {
    const value = (values as Values)[entry.name];
    if (value !== undefined) setValue(options, entry, value);
  }
  return options as OptionsOf;
}

export const settingsOf = (place: "file" | "mcp") => ENTRIES.filter((entry) => isSettingOf(place, entry));
