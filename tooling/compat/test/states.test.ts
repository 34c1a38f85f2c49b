import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openNotifier } from "@lifesign/notify";
import { emptyCluster, Receiver, until, World } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSucceededStep } from "../../../packages/project/src/succeeded-steps.js";
import { contentsOf } from "../src/state/contents.js";
import { writeHermesStore } from "../src/state/hermes.js";
import { STATES, unpack } from "../src/state/unpack.js";
import { clusterWith } from "./stand-in-cluster.js";

// Each folder was written by the version that it is named for. A failure here is mended in the product, never there.
describe.each(readdirSync(STATES))("the state folder of %s", (version) => {
  const kept = JSON.parse(readFileSync(join(STATES, version, "contents.json"), "utf8"));
  const named = (wanted) => kept.sessions.find(({ name }) => name === wanted);
  const byId = (sessions) => sessions.toSorted((a, b) => (a.id < b.id ? -1 : 1));

  function upgraded(nomadAddress = undefined) {
    const world = new World();
    return Object.assign(world, { asKept: unpack(join(STATES, version), world.folder, nomadAddress).asKept });
  }

  test("opens whole: sessions, logs, history, queues and notifications", async () => {
    const { home, asKept } = upgraded();
    const { events, ...rest } = asKept(await contentsOf(home));
    // A later version may add fields, and events of its own.
    expect({ ...rest, events: events.slice(0, kept.events.length) }).toMatchObject(kept);
  });

  test("reads the same through the command, and doctor finds no problem", async () => {
    const world = upgraded();
    expect(byId(world.asKept(await world.json("ls", "--all")).sessions)).toMatchObject(kept.sessions);
    expect((await world.json("doctor")).checks.filter(({ status }) => status === "problem")).toEqual([]);
  });

  test("has settings that still hold", async () => {
    const world = upgraded();
    const settings = { name: "settings", status: "ok", detail: join(world.home, "config.toml") };
    expect((await world.json("doctor")).checks).toContainEqual(expect.objectContaining(settings));
    expect(await world.json("prune", "--expired")).toMatchObject({ removed: [], warnings: [] });
    expect(await world.json("notify", "test")).toMatchObject({ channels: [{ name: "journal", delivered: true }] });
  });

  test.for(["native", "portable"])("has the exact bytes that the %s keeper kept", async (keeper) => {
    const world = upgraded();
    const raw = async (name, ...flags) =>
      (await world.cli(["logs", `${keeper}-${name}`, "--raw", ...flags])).bytes.toString("latin1");
    expect(await raw("bytes", "--stream", "stdout")).toBe("10%\r\x1b[32m100%\x1b[0m caf\xc3\xa9\r\n\x00\xff");
    expect(await raw("bytes", "--stream", "stderr")).toBe("broken\n");

    const written = Array.from({ length: 30_000 }, (_, at) => `${at + 1}\n`).join("");
    const { id, droppedBytes } = named(`${keeper}-capped`);
    const [{ cursor: gapEnd }] = kept.logs[id].gaps;
    expect(droppedBytes).toBeGreaterThan(0);
    expect(await raw("capped")).toBe(written.slice(0, gapEnd - droppedBytes) + written.slice(gapEnd));
  });

  test("has a Nomad job's result and log, with its cluster gone", async () => {
    const world = upgraded();
    expect(await world.json("show", "placed")).toMatchObject({ outcome: "failed", exitCode: 5, node: "node-1" });
    expect(await world.ok("logs", "placed", "--raw")).toBe("far away\n");
  });

  test("follows an unfinished Nomad job to its end, with the kept token, and copies the rest of its log", async () => {
    const cluster = await Receiver.start();
    const { id, nomad } = named("placed-live");
    cluster.answer = clusterWith(nomad, "SO FAR\nand the rest\n", 6);
    const world = upgraded(cluster.url);
    expect(await world.cli(["wait", id])).toMatchObject({ code: 6 });
    // The capitals would show if the part that is home were copied again.
    expect(await world.ok("logs", id, "--raw", "--follow")).toBe("so far\nand the rest\n");
    expect(new Set(cluster.requests.map(({ headers }) => headers["x-nomad-token"]))).toEqual(
      new Set(["made-up-token"]),
    );
    // The token is kept for as long as some job needs it.
    expect(readdirSync(join(world.home, "nomad", "access"))).toHaveLength(named("unsent") ? 1 : 0);
  });

  test("follows a mirrored session to the end that its store records", async () => {
    const world = upgraded();
    const { id } = named("hermes:Plan the sale");
    expect(await world.json("show", "chat-1")).toMatchObject({ id, state: "unknown", source: { mirrored: true } });
    writeHermesStore(world.folder, { ended: true });
    expect(await world.json("show", id)).toMatchObject({ state: "ended", outcome: "closed" });
    expect(await world.json("mirror", "hermes", "--forget")).toMatchObject({ removed: 1 });
  });

  test("has notifications that are delivered, in order, once their channel answers", async () => {
    const [{ home }, pager] = [upgraded(), await Receiver.start()];
    const killed = [named("native-killed"), named("portable-killed")];
    // They are given up after a day, so the clock is put back to an hour after they were queued.
    const then = Date.parse(killed[1].endedAt) + 3_600_000;
    const notifier = openNotifier(join(home, "notify", "outbox.db"), { now: () => then });
    onTestFinished(() => notifier.close());
    notifier.setChannels({ pager: { type: "webhook", url: pager.url } });
    expect(await pager.received(2)).toMatchObject(
      killed.map(({ id, name }) => ({ id: `${id}-ended`, event: "killed", session: { name, signal: "SIGKILL" } })),
    );
    await notifier.idle();
    expect(notifier.status()).toContainEqual(expect.objectContaining({ name: "pager", queued: 0, delivered: 2 }));
  });

  test("gives up the result and the hook event that nobody had read", async () => {
    const world = upgraded();
    expect(await world.json("show", "unseen")).toMatchObject({ outcome: "failed", exitCode: 7 });
    expect(await world.json("show", "conversation-2")).toMatchObject({ prompt: "This prompt waited in the spool" });
  });

  test("has jobs' files from which a lost database is rebuilt", async () => {
    const world = upgraded();
    rmSync(join(world.home, "lifesign.db"));
    await world.ok("doctor", "--repair");
    const jobs = kept.sessions.filter(({ keeperPid, nomad }) => keeperPid !== null || nomad?.allocationId);
    const facts = ["id", "name", "command", "cwd", "owner", "key", "state", "outcome", "exitCode", "signal", "endedAt"];
    const rebuilt = (await world.json("ls", "--all")).sessions.filter(({ id }) => jobs.some((job) => job.id === id));
    expect(byId(rebuilt)).toMatchObject(jobs.map((job) => Object.fromEntries(facts.map((fact) => [fact, job[fact]]))));
  });

  test("never has a stored PID signalled", async () => {
    const world = upgraded();
    for (const ref of ["native-live", "tracked-live"])
      expect(await world.cli(["signal", ref, "CONT"])).toMatchObject({ code: 3, stdout: "" });
  });

  // The first release had none of these.
  if (version !== "0.1.0") {
    test("has a terminal's screen, and a job's input for its next attempt", async () => {
      const world = upgraded();
      expect(await world.json("peek", "drawn")).toMatchObject({ text: "\n  new\n", size: { columns: 40, rows: 5 } });
      await world.ok("wait", (await world.ok("restart", "fed")).trim());
      expect(await world.ok("logs", "fed")).toBe("kept input\n");
    });

    test("has a queued job that gets its terminal and umask, and a schedule that can be taken up again", async () => {
      const world = upgraded();
      await world.ok("queue", "later", "--continue");
      await world.ok("wait", "queued-tty");
      expect(await world.ok("logs", "queued-tty")).toBe("0027\n");
      await world.ok("restart", "nightly");
      await until("the next run to be queued", async () => {
        const { nextRunAt } = await world.json("show", "nightly");
        return nextRunAt?.endsWith("-02-29T02:00:00.000Z");
      });
    });

    test("has a job that is submitted to Nomad at its turn, with its variables and the kept token", async () => {
      const { server: cluster } = await emptyCluster();
      await upgraded(cluster.url).ok("queue", "frames", "--continue");
      const { json, headers } = await until("the submit", () => cluster.requests.find(({ json }) => json?.Job));
      expect(headers["x-nomad-token"]).toBe("made-up-token");
      expect(json.Job.ID).toContain(named("unsent").id);
      expect(JSON.stringify(json.Job)).toContain("frame-17");
    });

    test("gives up the tool call that the native hook spooled", async () => {
      const world = upgraded();
      const spool = join(world.home, "spool");
      const call = readdirSync(spool).find((name) => name.endsWith(".call"));
      const { at } = JSON.parse(readFileSync(join(spool, call), "utf8"));
      const { evidence } = await world.json("show", "conversation-3");
      expect(evidence).toContainEqual(expect.objectContaining({ at: new Date(at).toISOString() }));
      expect(readdirSync(spool)).toEqual([]);
    });

    test("has the tokens of a conversation whose transcript is gone", async () => {
      const { total } = await upgraded().json("usage", "--since", "2020-01-01");
      expect(total.tokens).toMatchObject({ input: 1200, output: 34 });
    });

    test("has a step's success", () => {
      const { tags, createdAt } = named("migrate");
      const [definition, variables] = tags.digest.split(".");
      expect(readSucceededStep(upgraded().home, tags.file, "migrate")).toMatchObject({
        definition,
        variables,
        createdAt,
      });
    });
  }

  test("goes on: queued jobs run, a job restarts, a browser stays signed in, and only news is announced", async () => {
    const world = upgraded();
    const token = JSON.parse(readFileSync(join(world.home, "daemon", "dashboard-token.json"), "utf8"));
    await world.ok("queue", "builds", "--continue");
    await world.ok("wait", "queued", "dependent", (await world.ok("restart", "greeting")).trim());
    expect([await world.ok("logs", "queued"), await world.ok("logs", "greeting")]).toEqual([
      "release\n",
      "grüß dich\n",
    ]);

    const { url } = await world.json("daemon", "status");
    const answer = await fetch(`${url}/v1/sessions?all=true`, { headers: { Authorization: `Bearer ${token}` } });
    expect(await answer.json()).toMatchObject({ total: kept.sessions.length + 1 });

    // Each channel is told in order, so this comes after anything that the daemon found at its start.
    await world.run("exit 1", "--name", "last");
    const told = () => readFileSync(join(world.home, "told.jsonl"), { encoding: "utf8", flag: "a+" });
    await until("the last notification", () => /"name":"last".*\n/.test(told()));
    expect(
      told()
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line).session.name),
    ).toEqual(["unseen", "last"]);
  });
});
