// `lifesign wait --queue`: its progress line, its totals and its exit code.
import { statusText, typedCommand } from "@lifesign/format";
import type { Monitor, Queue } from "@lifesign/monitor";
import { EXIT, exitCodeOfSession } from "./exit.js";
import { printJson, printLines, tell } from "./output.js";
import { title } from "./present/status.js";
import { visible } from "./present/text.js";
import { cutToWidth } from "./present/width.js";
import { writeError } from "./stdio.js";

const ERASE_LINE = "\r\x1b[K";

function totalsOf(queue: Queue): string {
  const rest = (["stopped", "running", "queued"] as const).filter((key) => queue[key] > 0);
  return (["succeeded", "failed", ...rest] as const).map((key) => `${queue[key]} ${key}`).join(", ");
}

function drawProgress(queue: Queue): void {
  const done = queue.succeeded + queue.failed + queue.stopped;
  const text = `${queue.name}${queue.paused ? " (paused)" : ""}: ${done} of ${done + queue.running + queue.queued} done. ${totalsOf(queue)}.`;
  writeError(ERASE_LINE + cutToWidth(visible(text), (process.stderr.columns || 80) - 1));
}

/** Says why the wait may never end. */
async function tellIfStalled(monitor: Monitor, name: string): Promise<void> {
  const queue = (await monitor.queues()).find((one) => one.name === name);
  if (!queue?.queued) return;
  if (queue.paused)
    tell(`The queue is paused. \`${typedCommand(["lifesign", "queue", name, "--continue"])}\` lets it go on.`);
  const { sessions, warnings } = await monitor.list({ queue: name, states: ["queued"] });
  const endless = sessions.find(({ schedule, watch }) => schedule?.cron || watch);
  if (endless) tell(`${title(endless)} runs again and again, so the queue is not empty until it is stopped.`);
  tell(...warnings);
}

export async function waitForQueue(
  monitor: Monitor,
  name: string,
  { timeoutMs, json }: { timeoutMs?: number; json?: boolean },
): Promise<void> {
  await tellIfStalled(monitor, name);
  const onProgress = process.stderr.isTTY && process.env.TERM !== "dumb" ? drawProgress : undefined;
  const result = await monitor
    .waitForQueue(name, { timeoutMs, onProgress })
    .finally(() => onProgress && writeError(ERASE_LINE));
  const { verdict, queue, failures } = result;
  if (verdict === "timed-out") process.exitCode = EXIT.waitTimedOut;
  else if (failures[0]) process.exitCode = exitCodeOfSession(failures[0]) || EXIT.failed;
  if (json) return printJson(result);

  const lines = failures.map((job) => `  ${title(job)}  ${statusText(job)}  ${typedCommand(job.command ?? [])}`);
  await printLines([`${name}: ${totalsOf(queue)}.`, ...lines].map(visible));
  if (verdict === "timed-out") tell("The wait timed out. The queue goes on.");
  else if (failures.length > 0)
    tell(`\`${typedCommand(["lifesign", "restart", "--failed", "--queue", name])}\` queues what failed again.`);
}
