import { isMoreRestricted } from "@lifesign/internal/process-conditions";
import { createProbe } from "@lifesign/probe";
import { compareVersions } from "compare-versions";
import { ControlError } from "./errors.js";
import { type FindOptions, findDaemon } from "./find.js";
import { type ProgramOptions, programOf, START_VARIABLE, type StartMode } from "./program.js";
import { endDaemon } from "./stop.js";

/**
 * A daemon that was started on demand under `nice` or a hard `ulimit` cannot shed those without privileges, and would
 * pass them to every later job. So a caller that is free of them stops it, and starts another. Jobs are not touched.
 */
export async function stopRestrictedDaemon(options: ProgramOptions & FindOptions): Promise<void> {
  const { probe = createProbe() } = options;
  const found = findDaemon({ ...options, probe });
  const daemon = found.held ? found.discovery : undefined;
  if (!daemon || compareVersions(daemon.version, programOf(options).version) !== 0) return;
  const mode = probe.environment(daemon.process)?.[START_VARIABLE] as StartMode | undefined;
  if (mode !== "on-demand" || !isMoreRestricted(daemon.process.pid)) return;
  try {
    await endDaemon(daemon.process, { probe });
  } catch (error) {
    // It may not be signalled from here, so it serves on. Each job then says what it has to do without.
    if (!(error instanceof ControlError)) throw error;
  }
}
