import { command, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, printLines } from "../output.js";
import { sessionDetail } from "../present/detail.js";

export const show = () =>
  command("show", "show one session, and the evidence for its verdict", ["show web", "show 3fa9 --json"])
    .argument(...REF)
    .addOption(jsonOption())
    .action(async (ref: string, { json }: { json?: boolean }) => {
      const session = await withMonitor(async (monitor) => {
        const first = await monitor.show(ref);
        const { id, state, pid } = first;
        if (pid === null || (state !== "running" && state !== "paused")) return { ...first, resources: null };
        const measured = await monitor.resources([id]);
        // The verdict is taken last, so that it is no older than the measuring took.
        return { ...(await monitor.show(id)), resources: measured[id] ?? null };
      });
      await (json ? printJson(session) : printLines(sessionDetail(session)));
    });
