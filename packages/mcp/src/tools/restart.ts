import { toolSettings } from "@lifesign/settings/schemas";
import * as z from "zod";
import { jobToChange } from "../own-job.js";
import * as replies from "../replies.js";
import { replyOnceReady } from "../started.js";
import { ref, tool } from "../tool.js";

export const restart = tool(
  "restart",
  {
    description:
      "Stop one of your jobs if it runs, and start it again with the same command, folder, environment and checks. The new attempt has a new id and a new log. Returns as run does.",
    inputSchema: z.strictObject({ ref, grace: toolSettings.grace }),
    outputSchema: replies.started,
    annotations: { destructiveHint: true, openWorldHint: true },
  },
  async ({ ref, grace }, context, signal) => {
    const { session, own } = await jobToChange(context, ref, "restart");
    const started = await context.monitor.restart(session.id, { graceMs: grace });
    return replyOnceReady(context.monitor, started, { own, signal });
  },
);
