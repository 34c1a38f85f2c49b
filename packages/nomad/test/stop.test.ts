import { until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { allocationOf, event, jobOf, standIn, stubOf } from "./stand-in.js";

test("a shortened grace sends SIGKILL only after the node's SIGTERM, and the stop waits for the exit", async () => {
  const { nomad, server, state, blocked, change } = await standIn();
  const job = jobOf(1, { graceMs: 30_000 });
  const events = [event("Started"), event("Killing"), event("Terminated", { exit_code: "137", signal: "9" })];
  const reach = (count, fields = {}) => change({ allocations: [allocationOf(job, events.slice(0, count), fields)] });
  const kills = () => server.requests.filter(({ json }) => json.Signal === "SIGKILL").length;
  state.jobs = [stubOf(job, { Stop: true })];
  reach(1);
  const stopped = nomad.stop(job, { graceMs: 0 });
  await until("a blocking query", () => blocked.length > 0);
  expect(kills()).toBe(0);
  reach(2);
  await until("the kill", kills);
  reach(3, { State: "dead" });
  expect(await stopped).toEqual({ verdict: "stopped" });
});

test("a kill that Nomad calls successful confirms nothing if it did not see the exit", async () => {
  const { nomad, state } = await standIn();
  const job = jobOf(1);
  const placeholder = event("Terminated", { exit_code: "-1", signal: "0", exit_message: "executor: EOF" });
  const events = [event("Started"), event("Killing"), placeholder, event("Killed")];
  state.jobs = [stubOf(job, { Stop: true })];
  state.allocations = [allocationOf(job, events, { State: "dead" })];
  expect(await nomad.stop(job)).toEqual({ verdict: "unknown", detail: expect.stringContaining("executor: EOF") });
});
