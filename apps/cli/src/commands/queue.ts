import type { Queue } from "@lifesign/monitor";
import { Option } from "commander";
import { command, jsonOption } from "../command.js";
import { UsageError } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { between, filled, wholeNumber } from "../parse.js";
import { renderTable } from "../present/table.js";
import { terminalWidth } from "../present/text.js";

interface Flags {
  limit?: number;
  pause?: boolean;
  continue?: boolean;
  json?: boolean;
}

export const queue = () =>
  command("queue", "list the queues, or change one", ["queue", "queue builds --limit 4", "queue builds --pause"])
    .argument("[queue]", "one queue", filled)
    .option("--limit <count>", "how many of its jobs may run at once (default: 1)", between(wholeNumber, "1", "10000"))
    .option("--pause", "start no more of its jobs; those that run go on")
    .addOption(new Option("--continue", "let a paused queue start its jobs").conflicts("pause"))
    .addOption(jsonOption())
    .action(async (name: string | undefined, { limit, pause, continue: proceed, json }: Flags) => {
      const changing = limit !== undefined || pause || proceed;
      if (changing && name === undefined) throw new UsageError("Name the queue to change.");
      const queues = await withMonitor(async (monitor) => {
        if (changing && name) return [await monitor.setQueue(name, { limit, paused: proceed ? false : pause })];
        const listed = (await monitor.queues()).filter((queue) => (name ?? queue.name) === queue.name);
        // Jobs may be waiting only because the daemon is down.
        if (listed.some(({ queued }) => queued > 0)) tell(...(await monitor.list({ states: ["queued"] })).warnings);
        return listed;
      });
      if (json) await printJson({ queues });
      else if (queues.length > 0) await printTable(queues);
      else
        tell(
          `No queue ${name ? `named "${name}" ` : ""}is in use. \`lifesign run --queue ${name ?? "NAME"} -- COMMAND\` makes one.`,
        );
    });

async function printTable(queues: Queue[]): Promise<void> {
  const columns = [
    { title: "QUEUE", text: ({ name }: Queue) => name, least: 8, most: 100 },
    { title: "STATE", text: ({ paused }: Queue) => (paused ? "paused" : "open") },
    ...(["limit", "running", "queued", "succeeded", "failed", "stopped"] as const).map((key) => ({
      title: key.toUpperCase(),
      text: (queue: Queue) => String(queue[key]),
    })),
  ];
  await printLines(renderTable(columns, queues, terminalWidth()));
}
