import { activityText, statusText } from "@lifesign/format";
import { command, jsonOption, REF } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, tell } from "../output.js";
import { title } from "../present/status.js";

export const ack = () =>
  command("ack", "mark an agent's finished turn as seen, so that done becomes idle", ["ack 3fa9"])
    .argument(...REF)
    .addOption(jsonOption())
    .action(async (ref: string, { json }: { json?: boolean }) => {
      const session = await withMonitor((monitor) => monitor.acknowledge(ref));
      if (json) await printJson(session);
      else if (session.activity === "idle") tell(`${title(session)}: idle. ${session.reason}`);
      else {
        const standing = activityText(session, Date.now()) || statusText(session);
        tell(`${title(session)} has no finished turn to mark as seen: it is ${standing}.`);
      }
    });
