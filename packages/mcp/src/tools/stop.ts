import { describeUnconfirmed } from "@lifesign/monitor";
import { toolSettings } from "@lifesign/settings/schemas";
import * as z from "zod";
import { brief } from "../brief.js";
import { jobToChange } from "../own-job.js";
import * as replies from "../replies.js";
import { ref, ToolError, tool } from "../tool.js";

export const stop = tool(
  "stop",
  {
    description:
      "Stop a job and all of its processes (SIGTERM, then SIGKILL), and confirm that they are gone. You may stop only your own jobs, unless the user has allowed more.",
    inputSchema: z.strictObject({ ref, grace: toolSettings.grace }),
    outputSchema: z.object({ verdict: z.enum(["stopped", "survived", "unknown"]), session: replies.session }),
    annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
  },
  async ({ ref, grace }, context) => {
    const { session, own } = await jobToChange(context, ref, "stop");
    // By id, since a name can pass to another job. Not cancellable, since that would leave a tree half stopped.
    const report = await context.monitor.stop(session.id, { graceMs: grace });
    const facts = { verdict: report.verdict, session: brief(report.session, own) };
    if (report.verdict === "stopped") return facts;
    throw new ToolError(
      report.verdict === "unknown" ? "CANNOT_TELL" : "STILL_LIVE",
      `${describeUnconfirmed(report)}.`,
      facts,
    );
  },
);
