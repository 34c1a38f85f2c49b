import { resolve } from "node:path";
import { optionsByName, settingsOf } from "@lifesign/internal/job-options/by-name";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { noIdleSettings, toolSettings } from "@lifesign/settings/schemas";
import * as z from "zod";
import { brief } from "../brief.js";
import { lastOutput } from "../page.js";
import { PATIENCE_MS, ref, ToolError, tool } from "../tool.js";

const inputSchema = z
  .strictObject({
    command: z.string().min(1).describe("A line for /bin/sh. Do not end it with &. It gets no terminal and no input."),
    name: z
      .string()
      .min(1)
      .max(JOB_OPTIONS.name.maxLength)
      .optional()
      .describe("A name to refer to it by. A live name is not started twice."),
    ifNotRunning: z.boolean().optional().describe("If the name is live, return that job instead of an error."),
    perProject: z
      .boolean()
      .optional()
      .describe(
        "Default true: if another project's job has the name, this one is named NAME@FOLDER. With false, the name is shared by all projects.",
      ),
    cwd: z.string().optional().describe("Its working folder. The default is the server's."),
    env: z
      .record(z.string(), z.string())
      .optional()
      .describe("Variables to add. Put secrets here, not in the command."),
    queue: z.string().min(1).optional().describe("Wait for a turn in this queue."),
    after: z.array(ref).max(100).optional().describe("Start only once these have succeeded."),
    ...toolSettings,
  })
  .check(noIdleSettings);

export const run = tool(
  "run",
  {
    description:
      "Start a command as a background job, which outlives this call and this server. Returns once it runs or, with a ready* check, once it is ready; fails with its last output if it dies first.",
    inputSchema,
    annotations: { destructiveHint: true, openWorldHint: true },
  },
  async (input, { monitor, ownership, cwd, env }, signal) => {
    const { name, ifNotRunning, queue, after } = input;
    const options = optionsByName(input, settingsOf("mcp"));
    const started = await monitor.run({
      ...options,
      name,
      ifNotRunning,
      perProject: input.perProject ?? name !== undefined,
      queue,
      after,
      command: [input.command],
      shell: true,
      cwd: resolve(cwd, input.cwd ?? "."),
      env: { ...env, ...input.env },
      owner: ownership.claim(),
    });
    const own = ownership.test()(started);
    const now = async () => brief(await monitor.get(started.id), own);
    if (!options.ready || started.state === "queued") return { session: brief(started, own) };

    const impatient = new AbortController();
    const timer = setTimeout(() => impatient.abort(), PATIENCE_MS);
    try {
      const session = await monitor.awaitReady(started.id, { signal: AbortSignal.any([signal, impatient.signal]) });
      return { session: brief(session, own) };
    } catch (error) {
      if (impatient.signal.aborted)
        return { session: await now(), note: 'It is not ready yet. Call wait with for: "ready".' };
      if (!(error instanceof Error && "code" in error && error.code === "NOT_READY")) throw error;
      const output = await lastOutput(monitor.log(started.id), 4_096);
      throw new ToolError(error.code, error.message, { session: await now(), output });
    } finally {
      clearTimeout(timer);
    }
  },
);
