import type { Session } from "@lifesign/monitor";
import { duration } from "@lifesign/settings/schemas";
import * as z from "zod";
import { brief } from "../brief.js";
import { lastOutput } from "../page.js";
import * as replies from "../replies.js";
import { PATIENCE_MS, pattern, ref, refuseConversation, ToolError, tool } from "../tool.js";

const OUTPUT_BYTES = 8_192;
const MAX_SESSIONS = 20;

export const wait = tool(
  "wait",
  {
    description:
      "Block until jobs end, become ready or print a line. Use this instead of sleeping or polling. The verdict is `met`, `failed` (it ended first, or an agent's turn failed) or `timed-out` (it goes on; call again). An end is `met` even if the job failed, so read its outcome. Ended jobs come with their last output.",
    inputSchema: z.strictObject({
      refs: z.array(ref).min(1).max(MAX_SESSIONS).optional().describe("The sessions to wait for."),
      queue: z
        .string()
        .optional()
        .describe("In place of refs: wait until this queue is empty. Gives its totals, and its first open failures."),
      for: z
        .enum(["end", "ready", "log", "waiting", "done"])
        .optional()
        .describe("The default is `end`, or `log` if there is a pattern. `waiting` and `done` are for agents."),
      pattern: pattern
        .optional()
        .describe("For `log`: a JavaScript regular expression that a line must match. Earlier lines count."),
      any: z.boolean().optional().describe("Return when one of them has, instead of all."),
      timeout: z
        .optional(duration)
        .describe('Such as "10m". The default is "50s", since many clients give up after a minute.'),
    }),
    outputSchema: z.object({
      verdict: z.enum(["met", "failed", "timed-out"]),
      sessions: z.array(replies.session.extend({ output: replies.page.optional() })),
      totals: z
        .object({ running: z.int(), queued: z.int(), succeeded: z.int(), failed: z.int(), stopped: z.int() })
        .optional(),
    }),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  async (
    { refs, queue, pattern, for: goal = pattern ? "log" : "end", any, timeout = PATIENCE_MS },
    { monitor, ownership },
    signal,
  ) => {
    const until = goal === "log" ? pattern && { log: pattern } : !pattern && goal;
    if (!until) throw new ToolError("INVALID_OPTION", 'A pattern and for: "log" go together.');
    const describe = (sessions: Session[]) => {
      const isOwn = ownership.test();
      const described = sessions.map(async (session) => {
        const output =
          session.state === "ended" &&
          session.kind !== "agent" &&
          (await lastOutput(monitor.log(session.id), OUTPUT_BYTES / sessions.length));
        return { ...brief(session, isOwn(session)), ...(output && { output }) };
      });
      return Promise.all(described);
    };
    if (queue !== undefined) {
      if (refs || any || until !== "end") throw new ToolError("INVALID_OPTION", "A queue goes only with a timeout.");
      const result = await monitor.waitForQueue(queue, { timeoutMs: timeout, signal });
      const { running, queued, succeeded, failed, stopped } = result.queue;
      const sessions = await describe(result.failures.slice(0, MAX_SESSIONS));
      return { verdict: result.verdict, sessions, totals: { running, queued, succeeded, failed, stopped } };
    }
    if (!refs) throw new ToolError("INVALID_OPTION", "Give refs or a queue to wait for.");
    if (pattern) for (const one of refs) refuseConversation(await monitor.get(one));
    const { verdict, sessions } = await monitor.waitFor(refs, { until, any, timeoutMs: timeout, signal });
    return { verdict, sessions: await describe(sessions) };
  },
);
