import { describeUnconfirmed } from "@lifesign/monitor";
import { toolSettings } from "@lifesign/settings/schemas";
import * as z from "zod";
import { brief } from "../brief.js";
import { ref, ToolError, tool } from "../tool.js";

export const stop = tool(
  "stop",
  {
    description:
      "Stop a job and all of its processes (SIGTERM, then SIGKILL), and confirm that they are gone. You may stop only your own jobs, unless the user has allowed more.",
    inputSchema: z.strictObject({ ref, grace: toolSettings.grace }),
    annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
  },
  async ({ ref, grace }, { monitor, ownership, stopAny }) => {
    const session = await monitor.get(ref, { toChange: true });
    const own = ownership.test()(session);
    if (!own && !(stopAny && session.kind === "job")) {
      const what = session.kind === "job" ? "is not one of your jobs" : "is not a job";
      throw new ToolError(
        "WRONG_OWNER",
        `Session ${session.id} ${what}, so it was not stopped. Ask the user to stop it.`,
      );
    }
    // By id, since a name can pass to another job. Not cancellable, since that would leave a tree half stopped.
    const report = await monitor.stop(session.id, { graceMs: grace });
    const facts = { verdict: report.verdict, session: brief(report.session, own) };
    if (report.verdict === "stopped") return facts;
    throw new ToolError(
      report.verdict === "unknown" ? "CANNOT_TELL" : "STILL_LIVE",
      `${describeUnconfirmed(report)}.`,
      facts,
    );
  },
);
