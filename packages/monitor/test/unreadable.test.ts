import { join } from "node:path";
import { openStore } from "@lifesign/store";
import { expect, onTestFinished, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";

/** A monitor, and a way to store a detail as a newer release might have. */
function setUpWithStore() {
  const fixture = setUp();
  const sessions = () => {
    const store = openStore(join(fixture.world.home, "lifesign.db"));
    onTestFinished(() => store.close());
    return store.sessions;
  };
  const storeDetails = (id, details) => sessions().update(id, sessions().get(id).revision, { details });
  return { ...fixture, storeDetails, stored: (id) => sessions().get(id) };
}

test("a queued job whose policy cannot be read is not started without it, and holds up no other queue", async () => {
  const { monitor, start, storeDetails, reaches } = setUpWithStore();
  const { id } = await start(FOREVER, { queue: "q" });
  const other = await start(FOREVER, { queue: "other" });
  storeDetails(id, { policy: { queue: "q", restart: { policy: "on-tuesdays" } } });
  await monitor.applyPolicies();
  await reaches(other.id, "running");
  expect(await monitor.get(id)).toMatchObject({ state: "unknown", pid: null, reason: expect.stringMatching(/newer/) });
  await expect(monitor.restart(id)).rejects.toMatchObject({ code: "CANNOT_TELL" });
});

test("the end of a job whose policy cannot be read is shown, and is left for a release that can restart it", async () => {
  const { monitor, start, storeDetails, stored } = setUpWithStore();
  const { id, pid } = await start(FOREVER, { restart: { policy: "always" } });
  const { policy } = stored(id).details;
  storeDetails(id, { policy: { restart: { policy: "on-tuesdays" } } });
  expect(await monitor.get(id)).toMatchObject({ state: "running", reason: expect.stringMatching(/policy/) });
  process.kill(pid, "SIGKILL");
  expect(await monitor.wait(id)).toMatchObject({ outcome: "killed", restartedAs: null });

  storeDetails(id, { policy });
  expect((await monitor.get(id)).restartedAs).toMatch(/^\w{12}$/);
});

test.for(["watch", "nomad"])("a session whose %s cannot be read is unknown, and is not signalled", async (key) => {
  const { monitor, start, storeDetails } = setUpWithStore();
  const job = await start(FOREVER);
  const { id } = await monitor.track({ pid: job.pid });
  storeDetails(id, { [key]: { target: 7 } });
  expect((await monitor.get(id)).state).toBe("unknown");
  await expect(monitor.stop(id)).rejects.toMatchObject({ code: "CANNOT_TELL" });
  expect((await monitor.get(job.id)).state).toBe("running");
});

test("a detail that only informs is named in the evidence, and changes no verdict", async () => {
  const { monitor, finish, storeDetails } = setUpWithStore();
  const { id } = await finish("exit 0");
  storeDetails(id, { usage: "plenty" });
  const { outcome, usage, evidence } = await monitor.show(id);
  expect([outcome, usage]).toEqual(["succeeded", null]);
  expect(evidence).toContainEqual(expect.objectContaining({ finding: expect.stringMatching(/usage is damaged/) }));
});
