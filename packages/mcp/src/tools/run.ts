import { resolve } from "node:path";
import { optionsByName, settingsOf } from "@lifesign/internal/job-options/by-name";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { shellCommand } from "@lifesign/internal/shell-command";
import { mergeVariables } from "@lifesign/internal/variables";
import { projectOf } from "@lifesign/settings";
import { noIdleSettings, toolSettings } from "@lifesign/settings/schemas";
import * as z from "zod";
import * as replies from "../replies.js";
import { replyOnceReady } from "../started.js";
import { ref, ToolError, tool } from "../tool.js";

const inputSchema = z
  .strictObject({
    command: z
      .string()
      .min(1)
      .describe(`A line for ${shellCommand("")[0]}. Do not end it with &. It gets no terminal and no input.`),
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
    stopWithOwner: z.boolean().optional().describe("Stop it when your session ends. By default it goes on."),
    ...toolSettings,
  })
  .check(noIdleSettings);

export const run = tool(
  "run",
  {
    description:
      "Start a command as a background job, which outlives this call and this server. Returns once it runs or, with a ready* check, once it is ready; fails with its last output if it dies first.",
    inputSchema,
    outputSchema: replies.started,
    annotations: { destructiveHint: true, openWorldHint: true },
  },
  async (input, { monitor, ownership, cwd, env }, signal) => {
    const { name, ifNotRunning, queue, after } = input;
    const options = optionsByName(input, settingsOf("mcp"));
    const owner = ownership.claim();
    if (input.stopWithOwner && !ownership.isKnown)
      throw new ToolError(
        "INVALID_OPTION",
        "lifesign does not know your session, so it cannot stop a job with it. The user can run `lifesign setup`.",
      );
    const started = await monitor.run({
      ...options,
      name,
      ifNotRunning,
      perProject: input.perProject ?? name !== undefined,
      queue,
      after,
      command: [input.command],
      shell: true,
      ...(input.on
        ? { cwd: input.cwd, env: input.env, project: projectOf(cwd) }
        : { cwd: resolve(cwd, input.cwd ?? "."), env: mergeVariables(env, input.env ?? {}) }),
      owner,
      stopWithOwner: input.stopWithOwner,
    });
    return replyOnceReady(monitor, started, {
      own: ownership.test()(started),
      signal,
    });
  },
);
