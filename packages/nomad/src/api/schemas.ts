import * as z from "zod/mini";

const listOf = <T>(item: z.ZodMiniType<T>) => z.nullable(z.array(item));
const counts = z.nullish(z.record(z.string(), z.number()));

const job = z.object({
  ID: z.string(),
  Status: z.string(),
  Stop: z.boolean(),
  CreateIndex: z.number(),
  Meta: z.nullish(z.record(z.string(), z.string())),
  /** For a periodic job, how many launches are in each status. Those that Nomad has collected stay counted. */
  JobSummary: z.nullish(z.object({ Children: counts })),
});

const taskEvent = z.object({
  Type: z.string(),
  /** In nanoseconds. */
  Time: z.number(),
  DisplayMessage: z.nullish(z.string()),
  Details: z.nullish(z.record(z.string(), z.string())),
});

const taskState = z.object({
  State: z.string(),
  StartedAt: z.nullish(z.string()),
  FinishedAt: z.nullish(z.string()),
  Events: z.nullish(z.array(taskEvent)),
});

const allocation = z.object({
  ID: z.string(),
  JobID: z.string(),
  NodeName: z.string(),
  ClientStatus: z.string(),
  DesiredStatus: z.string(),
  DesiredDescription: z.nullish(z.string()),
  CreateIndex: z.number(),
  ModifyIndex: z.nullish(z.number()),
  RescheduleTracker: z.nullish(z.object({ Events: z.nullish(z.array(z.object({ PrevAllocID: z.string() }))) })),
  TaskStates: z.nullish(z.record(z.string(), taskState)),
});

const placementFailure = z.object({
  NodesEvaluated: z.number(),
  ConstraintFiltered: counts,
  ClassFiltered: counts,
  DimensionExhausted: counts,
  QuotaExhausted: z.nullish(z.array(z.string())),
});

const evaluation = z.object({
  JobID: z.string(),
  Status: z.string(),
  TriggeredBy: z.string(),
  WaitUntil: z.nullish(z.string()),
  ModifyIndex: z.number(),
  FailedTGAllocs: z.nullish(z.record(z.string(), placementFailure)),
});

export const jobList = listOf(job);
export const allocationList = listOf(allocation);
export const evaluationList = listOf(evaluation);
export const fileList = listOf(z.object({ Name: z.string(), Size: z.number() }));
export const keySet = z.object({ keys: listOf(z.object({ kid: z.string() })) });
export const registration = z.object({ JobModifyIndex: z.number() });
export const anything = z.unknown();

/** Nomad writes a time that has not come as null or as the year 1. */
export function timeOf(text: string | null | undefined): number | null {
  const time = Date.parse(text ?? "");
  return time > 0 ? time : null;
}

export type JobStub = z.infer<typeof job>;
export type Allocation = z.infer<typeof allocation>;
export type TaskState = z.infer<typeof taskState>;
export type TaskEvent = z.infer<typeof taskEvent>;
export type Evaluation = z.infer<typeof evaluation>;
