import { optionsByName } from "@lifesign/internal/job-options/by-name";
import { ENTRIES } from "@lifesign/internal/job-options/entries";
import { brokenRelations } from "@lifesign/internal/job-options/relations";
import * as z from "zod/mini";
import { settingsShape } from "./job-shape.js";

type Limit = "maxLog" | "grace" | "timeout" | "keepChildren";

/** Editors and agents list the keys in this order, so the limits, which fewer jobs set, come last. */
function limitsLast<Shape extends Record<Limit, unknown>>(shape: Shape) {
  const { maxLog, grace, timeout, keepChildren, ...rest } = shape;
  return {
    ...rest,
    maxLog: maxLog as Shape["maxLog"],
    grace: grace as Shape["grace"],
    timeout: timeout as Shape["timeout"],
    keepChildren: keepChildren as Shape["keepChildren"],
  };
}

/** The flags of `lifesign run` that shape a job, as the keys of a service in a project file. */
export const jobSettings = { ...limitsLast(settingsShape("file")) };

/** The same as the inputs of a tool that starts a job, such as MCP's `run`. */
export const toolSettings = { ...limitsLast(settingsShape("mcp")) };

export type JobSettings = z.infer<z.ZodMiniObject<typeof jobSettings>>;

/** Refuses a setting that would do nothing without another, or that another excludes. */
export const noIdleSettings = z.superRefine((settings: JobSettings, context) => {
  const entries = ENTRIES.filter(({ setting }) => setting);
  // A setting may need an option that its place takes in a way of its own, as MCP's `run` does `queue`.
  const options = optionsByName(settings, ENTRIES);
  for (const { entry, problem } of brokenRelations(options, entries, ({ name }) => name))
    context.addIssue({ code: "custom", path: [entry.name], message: problem });
});
