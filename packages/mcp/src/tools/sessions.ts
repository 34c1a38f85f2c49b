import { typedCommand } from "@lifesign/format";
import * as z from "zod";
import { brief, clip, withoutNulls } from "../brief.js";
import * as replies from "../replies.js";
import { ref, tool } from "../tool.js";

const annotations = { readOnlyHint: true, openWorldHint: false };

export const ls = tool(
  "ls",
  {
    description:
      "List live and recently ended sessions, the user's and other agents' too. `own` marks your jobs. A state of `unknown` means that lifesign cannot tell, not that it has ended.",
    inputSchema: z.strictObject({
      own: z.boolean().optional().describe("Only your own jobs."),
      all: z.boolean().optional().describe("Include every ended session that is kept."),
      queue: z.string().optional().describe("Only the jobs of this queue."),
      limit: z
        .int()
        .min(1)
        .max(200)
        .default(30)
        .describe("The most sessions to return. Open failures and live ones come first."),
    }),
    outputSchema: z.object({
      sessions: z.array(replies.session),
      omitted: z.number().optional().describe("How many did not fit the limit."),
      warnings: z.array(z.string()),
    }),
    annotations,
  },
  async ({ own, all, queue, limit }, { monitor, ownership }) => {
    const isOwn = ownership.test();
    const { sessions, warnings } = await monitor.list({ all, queue, where: own ? isOwn : undefined });
    return {
      sessions: sessions.slice(0, limit).map((session) => brief(session, isOwn(session))),
      ...(sessions.length > limit && { omitted: sessions.length - limit }),
      warnings,
    };
  },
);

export const show = tool(
  "show",
  {
    description: "All that is known of one session, with the evidence for its state.",
    inputSchema: z.strictObject({ ref }),
    outputSchema: z.object({
      session: replies.session.extend({
        evidence: z.array(z.object({ source: z.string(), finding: z.string(), at: z.string() })),
      }),
    }),
    annotations,
  },
  async (input, { monitor, ownership }) => {
    // What a person and another agent say to each other is not this one's business.
    const session = await monitor.show(input.ref);
    const own = ownership.test()(session);
    const command = session.command && clip(typedCommand(session.command), 4_000);
    const hidden = { prompt: null, ...(!own && { asking: null, lastMessage: null, title: null }) };
    return { session: withoutNulls({ ...session, command, own, ...hidden }) };
  },
);
