// The parts of `@lifesign/settings` that go with the monitor's options and errors.
import { optionsByName, settingsOf } from "@lifesign/internal/job-options/by-name";
import { parseToml as parse, readText as read } from "@lifesign/settings";
import type { JobSettings } from "@lifesign/settings/schemas";
import { asMonitorError } from "./core/config.js";
import type { RunOptions } from "./core/run-options.js";

export { keyOf } from "@lifesign/settings";
export { duration, type JobSettings, jobSettings, noIdleSettings, table } from "@lifesign/settings/schemas";

/** A file of settings as text with plain newlines. `ifAbsent` stands in only if there is no such file. */
export function readText(path: string, ifAbsent?: string): string {
  try {
    return read(path, ifAbsent);
  } catch (error) {
    throw asMonitorError(error);
  }
}

/** An error names the path and the line. */
export function parseToml(path: string, text: string): Promise<unknown> {
  return parse(path, text).catch((error: unknown) => Promise.reject(asMonitorError(error)));
}

/** The settings as `run` takes them. */
export function runOptionsOf(settings: JobSettings): Partial<RunOptions> {
  return optionsByName(settings, settingsOf("file"));
}
