import type { Monitor, Session } from "@lifesign/monitor";
import { findInstances, restartInTurn } from "@lifesign/project";
import { EXIT } from "../exit.js";
import { printJson, printLines, tell } from "../output.js";
import { tellFailure } from "./report.js";

/** The refs, with the name of a service of this project that has instances replaced by theirs. */
export async function withInstanceNames(monitor: Monitor, refs: readonly string[]): Promise<string[]> {
  const all: string[] = [];
  for (const ref of refs) {
    const instances = await findInstances(monitor, ref);
    all.push(...(instances.length > 0 ? instances.map(({ id, tags }) => tags?.service ?? id) : [ref]));
  }
  return all;
}

/** Restarts a service's instances one at a time, and prints each new id once it is ready. */
export async function restartInstances(
  monitor: Monitor,
  instances: Session[],
  { grace, json }: { grace?: number; json?: boolean },
): Promise<void> {
  const onReady = json ? undefined : ({ id }: Session) => printLines([id]);
  const result = await restartInTurn(monitor, instances, { graceMs: grace, onReady });
  if (json) await printJson(result);
  if (!result.failure) return;
  const [failed = "", ...left] = instances.slice(result.restarted.length).map(({ id, name }) => name ?? id);
  tellFailure(failed, result.failure);
  if (left.length > 0) tell(`Not restarted: ${left.join(", ")}.`);
  process.exitCode = result.failure.code === "CANNOT_TELL" ? EXIT.cannotTell : EXIT.failed;
}
