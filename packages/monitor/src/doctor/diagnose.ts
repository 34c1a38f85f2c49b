import { accessSync, constants, existsSync, type Stats, statSync } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";
import { configPath } from "@lifesign/settings";
import { StoreError } from "@lifesign/store";
import { SupervisorError } from "@lifesign/supervisor";
import { accessTo } from "@lifesign/windows";
import { readQueues } from "../backends/queued/queues.js";
import { isConfigError, loadConfig } from "../core/config.js";
import { type Check, type Diagnosis, ok, problem, warning } from "../core/diagnosis.js";
import { fileSystemOf, networkWarning } from "../core/file-system.js";
import { lostDatabaseWarning } from "../core/lost-database.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { findLostSessions } from "../core/rebuild.js";
import { HOOK_CHECKS } from "./hooks.js";
import { logoutWarning } from "./logout.js";
import { findDamage } from "./repair.js";

const LOW_SPACE_BYTES = 100 * 1024 * 1024;
const REPAIR = "`lifesign doctor --repair`";

function exposureOf(home: string, { mode }: Stats): string | false {
  if (process.platform !== "win32")
    return (mode & 0o022) !== 0 && `Other users can write to ${home}. Make it private with chmod 700.`;
  const advice = "Set LIFESIGN_HOME to a folder that does not exist yet, which lifesign then makes private.";
  return accessTo(home)?.isPrivate === false && `Other users can read ${home}. ${advice}`;
}

function stateFolder({ home }: Parts<"home">): Diagnosis {
  const stats = statSync(home, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return problem(`${home} is not a folder.`);
  if (stats) accessSync(home, constants.R_OK | constants.X_OK);
  const network = networkWarning(home);
  if (network) return warning(network);
  if (!stats) return ok(`${home} (not created yet)`);
  const exposure = exposureOf(home, stats);
  if (exposure) return warning(exposure);
  const free = fileSystemOf(home)?.freeBytes ?? Number.POSITIVE_INFINITY;
  return free < LOW_SPACE_BYTES ? warning(`${home} has only ${Math.floor(free / 1024)} kB free.`) : ok(home);
}

async function settings(parts: Parts<"home">): Promise<Diagnosis> {
  const { home } = parts;
  await loadConfig(home);
  readQueues(parts);
  return ok(existsSync(configPath(home)) ? configPath(home) : `the defaults; ${configPath(home)} would change them`);
}

function database(parts: Parts<"home" | "databasePath" | "store" | "openBareStore">): Diagnosis {
  const [damage] = findDamage(parts);
  if (damage) return problem(`${damage} ${REPAIR} sets it aside and rebuilds the job records.`);
  const { store } = parts;
  if (store.readOnly?.cause === "disk-full")
    return problem(`${parts.databasePath} can only be read: its disk is full.`);
  if (store.readOnly) return warning(`${parts.databasePath} can only be read from here.`);
  store.transaction(() => undefined);
  const lost = lostDatabaseWarning(parts);
  return lost ? warning(lost) : ok(parts.databasePath);
}

function jobFiles(parts: Parts<"supervisor" | "store" | "backends">): Diagnosis {
  const { jobs, unreadable } = parts.supervisor.list();
  if (unreadable[0]) return warning(`Jobs with an unreadable record: ${unreadable.length}. ${unreadable[0].detail}.`);
  try {
    const unlisted = findLostSessions(parts, parts.store).length;
    if (unlisted > 0) return problem(`Jobs that are missing from the database: ${unlisted}. ${REPAIR} adds them.`);
  } catch (error) {
    if (!(error instanceof StoreError)) throw error; // The database has a check of its own.
  }
  return ok(`${jobs.length} kept`);
}

async function keeper({ supervisor }: Parts<"supervisor">): Promise<Diagnosis> {
  const { kind, passedOver, confined } = await supervisor.checkKeeper();
  if (confined)
    return warning(
      "native: jobs started here may end with the app that runs this command, whose Job Object lets nothing out. Start them from another terminal.",
    );
  if (kind === "native" && ["linux", "win32"].includes(process.platform))
    return ok("native: no descendant escapes a stop");
  if (kind === "native" && process.platform === "darwin")
    return ok("native: it follows each fork, though a quick enough daemon can escape a stop on macOS");
  if (kind === "native") return warning("native: on this system it follows only the job's process group.");
  const limits =
    "it misses a descendant that leaves its parent, session and environment all at once, and records no CPU time or memory";
  return warning(`portable: ${[limits, ...passedOver].join("; ")}.`);
}

function processProbe({ probe }: Parts<"probe">): Diagnosis {
  const self = probe.check(probe.self());
  if (self.verdict === "alive" && self.verified) return ok("identifies processes by boot, PID and start time");
  const tree = probe.tree({ roots: [probe.self()] });
  const cause = tree.verdict === "unknown" ? ` (${tree.detail})` : "";
  return warning(`Start times cannot be read here${cause}, so a PID is weak evidence and is never signalled.`);
}

function logout(): Diagnosis {
  const risk = logoutWarning();
  return risk ? warning(risk) : ok("nothing was found that would end jobs at logout");
}

type DoctorParts = AssessParts & Parts<"home" | "databasePath" | "env" | "supervisor" | "policyLock" | "openBareStore">;

const CHECKS: Record<string, (parts: DoctorParts) => Diagnosis | Promise<Diagnosis>> = {
  "state folder": stateFolder,
  settings,
  database,
  jobs: jobFiles,
  keeper,
  probe: processProbe,
  logout,
  notifications: async (parts) => (await import("./notifications.js")).checkNotifications(parts),
  nomad: ({ backends }) => backends.clusters.nomad.diagnose(),
  ...HOOK_CHECKS,
};

export async function diagnose(parts: DoctorParts): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      checks.push({ name, ...(await check(parts)) });
    } catch (error) {
      if (
        !(
          error instanceof StoreError ||
          error instanceof SupervisorError ||
          isSystemError(error) ||
          isConfigError(error)
        )
      )
        throw error;
      checks.push({ name, ...problem(error.message) });
    }
  }
  return checks;
}
