import type { Session } from "@lifesign/monitor";
import { type ToolContext, ToolError } from "./tool.js";

/** The job that a ref means, if the caller may stop it. */
export async function jobToChange(
  { monitor, ownership, stopAny }: ToolContext,
  ref: string,
  verb: "stop" | "restart",
): Promise<{ session: Session; own: boolean }> {
  const session = await monitor.get(ref, { toChange: true });
  const own = ownership.test()(session);
  if (own || (stopAny && session.kind === "job")) return { session, own };
  const what = session.kind === "job" ? "is not one of your jobs" : "is not a job";
  const done = verb === "stop" ? "stopped" : "restarted";
  throw new ToolError(
    "WRONG_OWNER",
    `Session ${session.id} ${what}, so it was not ${done}. Ask the user to ${verb} it.`,
  );
}
