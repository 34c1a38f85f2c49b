import { accessSync, constants, existsSync, statSync } from "node:fs";
import { StoreError } from "@lifesign/store";
import { SupervisorError } from "@lifesign/supervisor";
import { configPath, isConfigError, loadConfig } from "../config/load.js";
import type { Context } from "../context.js";
import { isSystemError } from "../errors.js";
import { fileSystemOf, networkWarning } from "../home.js";
import { readQueues } from "../policies/queues.js";
import { countMissingRecords } from "../rebuild.js";
import { type Check, type Finding, ok, problem, warning } from "./finding.js";
import { HOOK_CHECKS } from "./hook-checks.js";
import { logoutWarning } from "./logout.js";
import { findDamage } from "./repair.js";

const LOW_SPACE_BYTES = 100 * 1024 * 1024;
const REPAIR = "`lifesign doctor --repair`";

function stateFolder({ home }: Context): Finding {
  const stats = statSync(home, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return problem(`${home} is not a folder.`);
  if (stats) accessSync(home, constants.R_OK | constants.X_OK);
  const network = networkWarning(home);
  if (network) return warning(network);
  if (!stats) return ok(`${home} (not created yet)`);
  if (stats.mode & 0o022) return warning(`Other users can write to ${home}. Make it private with chmod 700.`);
  const free = fileSystemOf(home)?.freeBytes ?? Number.POSITIVE_INFINITY;
  return free < LOW_SPACE_BYTES ? warning(`${home} has only ${Math.floor(free / 1024)} kB free.`) : ok(home);
}

async function settings(context: Context): Promise<Finding> {
  const { home } = context;
  await loadConfig(home);
  readQueues(context);
  return ok(existsSync(configPath(home)) ? configPath(home) : `the defaults; ${configPath(home)} would change them`);
}

function database(context: Context): Finding {
  const [damage] = findDamage(context);
  if (damage) return problem(`${damage} ${REPAIR} sets it aside and rebuilds the job records.`);
  const { store } = context;
  if (store.readOnly?.cause === "disk-full")
    return problem(`${context.databasePath} can only be read: its disk is full.`);
  if (store.readOnly) return warning(`${context.databasePath} can only be read from here.`);
  store.transaction(() => undefined);
  return ok(context.databasePath);
}

function jobFiles(context: Context): Finding {
  const { jobs, unreadable } = context.supervisor.list();
  if (unreadable[0]) return warning(`Jobs with an unreadable record: ${unreadable.length}. ${unreadable[0].detail}.`);
  try {
    const unlisted = countMissingRecords(context, jobs);
    if (unlisted > 0) return problem(`Jobs that are missing from the database: ${unlisted}. ${REPAIR} adds them.`);
  } catch (error) {
    if (!(error instanceof StoreError)) throw error; // The database has a check of its own.
  }
  return ok(`${jobs.length} kept`);
}

async function keeper({ supervisor }: Context): Promise<Finding> {
  const { kind, passedOver } = await supervisor.checkKeeper();
  if (kind === "native" && process.platform === "linux") return ok("native: no descendant escapes a stop");
  if (kind === "native") return warning("native: on this system it follows only the job's process group.");
  const limits =
    "it misses a descendant that leaves its parent, session and environment all at once, and records no CPU time or memory";
  return warning(`portable: ${[limits, ...passedOver].join("; ")}.`);
}

function processProbe({ probe }: Context): Finding {
  const self = probe.check(probe.self());
  if (self.verdict === "alive" && self.verified) return ok("identifies processes by boot, PID and start time");
  return warning("Start times cannot be read here, so a PID is weak evidence and is never signalled.");
}

function logout(): Finding {
  const risk = logoutWarning();
  return risk ? warning(risk) : ok("nothing was found that would end jobs at logout");
}

const CHECKS: Record<string, (context: Context) => Finding | Promise<Finding>> = {
  "state folder": stateFolder,
  settings,
  database,
  jobs: jobFiles,
  keeper,
  probe: processProbe,
  logout,
  notifications: async (context) => (await import("../notifications/check.js")).checkNotifications(context),
  nomad: async (context) =>
    context.env.NOMAD_ADDR
      ? (await import("../nomad/check.js")).checkNomad(context)
      : ok("not used: NOMAD_ADDR is not set"),
  ...HOOK_CHECKS,
};

export async function diagnose(context: Context): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      checks.push({ name, ...(await check(context)) });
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
