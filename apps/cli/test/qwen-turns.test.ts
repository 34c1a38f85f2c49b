import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("Qwen Code's notice that it is at its prompt means an interrupt, unless the turn's end was reported", async () => {
  const world = new World();
  const fire = (hook_event_name, fields = {}) =>
    world.cli(["hook", "qwen"], { input: JSON.stringify({ session_id: "abc", hook_event_name, ...fields }) });
  const outcomes = [];
  for (const end of ["Stop", "StopFailure", undefined]) {
    await fire("UserPromptSubmit", { prompt: "go" });
    if (end) await fire(end);
    await fire("Notification", { notification_type: "idle_prompt" });
    outcomes.push((await world.json("show", "abc")).turnOutcome);
  }
  expect(outcomes).toEqual(["finished", "failed", "interrupted"]);
});
