import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Claim, daemonFiles } from "@lifesign/control/internal";
import { describeUnconfirmed, type Monitor, openMonitor } from "@lifesign/monitor";
import { StoreError } from "@lifesign/store";
import type { WriteLog } from "./daemon-log.js";
import { Endings } from "./endings.js";
import { createApp } from "./http/app.js";
import { Credentials } from "./http/credentials.js";
import { listen } from "./http/listen.js";
import { findInstallation, installationProblems } from "./installation.js";
import { openNotifications } from "./notifications.js";
import { ResourceHistory } from "./resource-history.js";
import { SavedState } from "./saved-state.js";
import { runTasks, type Task } from "./tasks.js";

interface DaemonOptions {
  files: ReturnType<typeof daemonFiles>;
  claim: Claim;
  writeLog: WriteLog;
  /** Its reason completes "Stopping: it ...". */
  stopping: AbortController;
  port: number | undefined;
}

/** How long tasks and requests that are under way get to finish. */
const SHUTDOWN_MS = 1_000;
const MAX_REPORTED = 1_000;

/** Serves and watches until `stopping` aborts. */
export async function runDaemon({ files, claim, writeLog, stopping, port: wanted }: DaemonOptions): Promise<void> {
  const { signal } = stopping;
  const { version, build, keeperDirectory, pageFolder } = findInstallation();
  forgetNomadVariables();
  const monitor = openMonitor({
    home: files.home,
    keeperDirectory,
    findAgents: true,
    clusterFromSettings: true,
    listsOften: true,
  });
  const savedState = new SavedState(files.memory);
  const credentials = new Credentials(files.dashboardToken);
  const endings = new Endings(monitor, savedState.stored.cursor ?? unlessUnreadable(() => monitor.latestCursor(), 0));
  const announcer = await openNotifications(monitor, writeLog);
  const watch = await monitor.watch({ signal });
  const missed = unlessUnreadable(() => endings.take(), []).slice(-MAX_REPORTED);

  const failures = new Map<string, string>();
  // A store that cannot be used fails most tasks too, and saying so once is enough.
  const problems = () => [
    ...installationProblems(),
    ...(watch.problems.length > 0 ? watch.problems : failures.values()),
  ];
  const about = {
    version,
    pid: process.pid,
    startedAt: new Date().toISOString(),
    endedWhileDown: missed.map(({ sessionId }) => sessionId),
  };
  const resources = new ResourceHistory(monitor);
  const app = createApp({
    resources,
    monitor,
    watch,
    credentials,
    endings,
    writeLog,
    pageFolder,
    stopping: signal,
    health: () => ({ ...about, problems: [...problems(), ...announcer.problems] }),
  });
  const server = await listen(app, wanted, savedState.stored.port);
  claim.publish({ version, build, port: server.port, token: credentials.apiToken });
  writeLog(`Version ${version} serves ${files.home} at http://127.0.0.1:${server.port}, as PID ${process.pid}.`);
  for (const { sessionId, name, data } of missed)
    writeLog(
      `Ended while the daemon was down: ${sessionId}${name ? ` (${name})` : ""} ${data.outcome}. ${data.reason}`,
    );

  const tasks: Task[] = [
    { name: "check the lock", everyMs: 5_000, run: () => claim.isCurrent() || stopping.abort("lost its lock file") },
    { name: "log problems", everyMs: 15_000, run: logProblemChanges(problems, writeLog) },
    {
      name: "save the daemon's place",
      run: () => watch.problems.length > 0 || savedState.save(server.port, watch.cursor),
    },
    { name: "count endings", run: () => endings.take() },
    // A place in a queue must not stand empty. The watch spaces out the changes that it tells of.
    { name: "apply queues, restarts and limits", everyMs: 600_000, restMs: 0, run: () => monitor.applyPolicies() },
    { name: "stop jobs whose owner has ended", everyMs: 120_000, run: () => applyStopWithOwner(monitor, writeLog) },
    { name: "collect results and logs from Nomad", everyMs: 600_000, run: () => monitor.collectFromNomad() },
    { name: "send notifications", everyMs: 15_000, run: announcer.catchUp },
    { name: "sample resources", everyMs: 15_000, run: () => resources.sampleAll() },
    { name: "apply retention", everyMs: 600_000, run: () => monitor.applyRetention() },
  ];
  const working = runTasks(tasks, watch, failures, signal);
  if (!signal.aborted) await once(signal, "abort");
  writeLog(`Stopping: it ${signal.reason}. Jobs go on.`);
  await Promise.race([Promise.all([working, server.close()]), sleep(SHUTDOWN_MS)]);
  monitor.close();
}

/**
 * Drops the NOMAD_* variables of the shell that started the daemon, which uses only the settings and the credentials
 * stored with each job. The empty address keeps it from searching a default cluster for an id that it does not know.
 */
function forgetNomadVariables(): void {
  for (const name of Object.keys(process.env)) if (name.startsWith("NOMAD_")) delete process.env[name];
  process.env.NOMAD_ADDR = "";
}

/** The daemon starts even on a store that cannot be read. The watch then says why. */
function unlessUnreadable<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof StoreError) return fallback;
    throw error;
  }
}

function logProblemChanges(problems: () => string[], writeLog: WriteLog): () => void {
  let before: string[] = [];
  return () => {
    const now = problems();
    for (const problem of now) if (!before.includes(problem)) writeLog(problem);
    if (before.length > 0 && now.length === 0) writeLog("Working normally again.");
    before = now;
  };
}

async function applyStopWithOwner(monitor: Monitor, writeLog: WriteLog): Promise<void> {
  for (const report of await monitor.applyStopWithOwner()) {
    writeLog(
      report.verdict === "stopped"
        ? `Stopped ${report.session.id}, whose owner has ended.`
        : `${describeUnconfirmed(report)}.`,
    );
  }
}
