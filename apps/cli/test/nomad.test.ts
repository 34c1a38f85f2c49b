import { emptyCluster, until } from "@lifesign/testkit";
import { expect, test } from "vitest";

// What needs no cluster. `npm run test:nomad` has the rest.

test("what cannot hold on Nomad, or needs it, is wrong usage, and local jobs never ask it", async () => {
  const { server, world } = await emptyCluster();
  const local = await world.run("true");
  const flags = ["--keep-children", "--max-memory 1GB", "--ready-port 80", "--watch src", "--queue q --tty"];
  const refused = [...flags, "--cwd here", "--queue q --cwd here", "--env A.B=1", "--memory 1MB"];
  const lines = [...refused.map((flag) => `--on nomad ${flag}`), "--cpu 5", "--memory 1GB", "--node a", "--on mars"];
  for (const line of lines) expect((await world.cli(["run", ...line.split(" "), "--", "true"])).code, line).toBe(2);
  await world.ok("wait", local);
  expect((await world.json("ls")).sessions).toHaveLength(1);
  expect(server.requests).toEqual([]);
});

test("a run that is killed while it submits leaves a record, which nothing ends early", async () => {
  const { server, world } = await emptyCluster(() => undefined);
  const run = world.spawn(["run", "--on", "nomad", "--name", "cut", "--", "true"]);
  const { json } = await until("the submit", () => server.requests.find(({ json }) => json.Job));
  run.kill("SIGKILL");
  expect(await world.json("show", "cut")).toMatchObject({ state: "starting", nomad: { jobId: json.Job.ID } });
  for (const [verb, code, said] of [
    [["pause"], 1, "cannot be paused"],
    [["signal", "HUP", "--tree"], 1, "not its tree"],
    [["signal", "HUP"], 1, "has not been seen to start"],
    [["restart", "--update-env"], 2, "cannot be updated"],
  ]) {
    const refusal = await world.cli(verb.toSpliced(1, 0, "cut"));
    expect(refusal).toMatchObject({ code, stderr: expect.stringContaining(said) });
  }
});

test("a submit that is never confirmed exits with 3, and names the session that will tell", async () => {
  const { world } = await emptyCluster((response) => response.writeHead(500).end("No cluster leader"));
  const { code, stderr } = await world.cli(["run", "--on", "nomad", "--", "true"]);
  const [session] = (await world.json("ls")).sessions;
  expect([code, session.state]).toEqual([3, "starting"]);
  expect(stderr).toContain(`lifesign show ${session.id}`);
});

test("a job that Nomad collected unseen is lost, and neither its log nor a stop is passed off as complete", async () => {
  const { world } = await emptyCluster();
  const id = await world.run("echo unseen", "--on", "nomad");
  expect(await world.reaches(id, { outcome: "lost" })).toMatchObject({ exitCode: null });
  expect(await world.cli(["logs", id])).toMatchObject({ stdout: "", stderr: expect.stringContaining("may lack some") });
  expect(await world.cli(["stop", id])).toMatchObject({ code: 3, stderr: expect.stringContaining("nobody saw") });
  await world.ok("rm", id);
});
