import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const usage = { input_tokens: 100_000, output_tokens: 10_000, cache_read_input_tokens: 50_000 };
const answer = (id, model, more = {}) => ({ type: "assistant", message: { id: `msg_${id}`, model, usage }, ...more });

test("show and ls --wide have a conversation's tokens and cost, and the frequent commands do not count them", async () => {
  const world = new World();
  const agent = new StandInAgent(world).start();
  agent.addToTranscript(answer(1, "claude-opus-4-5"));
  await agent.fire("Stop");
  await world.ok("status");
  await world.ok("ls");
  expect(existsSync(join(world.home, "usage.db"))).toBe(false);

  const tokens = { input: 100_000, output: 10_000, cacheRead: 50_000, cacheWrite: 0, context: 150_000 };
  expect(await world.json("show", agent.conversationId)).toMatchObject({
    model: "claude-opus-4-5",
    tokens,
    cost: 0.775,
  });
  expect(await world.ok("show", agent.conversationId)).toMatch(/cost +\$0\.78, an estimate/);
  expect(await world.ok("ls", "--wide")).toMatch(/EST\. COST.*\n.*claude-opus-4-5 +160k +150k +\$0\.78/);

  agent.addToTranscript(answer(2, "made-up"));
  expect(await world.json("show", agent.conversationId)).toMatchObject({ model: "made-up", cost: null });
  writeFileSync(join(world.home, "config.toml"), '[prices."made-up"]\ninput = 1\noutput = 10\ncacheRead = 0\n');
  expect(await world.json("show", agent.conversationId)).toMatchObject({ cost: 0.975 });

  writeFileSync(join(world.home, "config.toml"), '[prices."made-up"]\ninput = "1"\noutput = 10\n');
  expect(await world.json("show", agent.conversationId)).toMatchObject({ tokens: { input: 200_000 }, cost: null });
  expect(await world.cli(["usage"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/made-up.*input must be a number/),
  });
});

test("usage counts conversations that lifesign never saw, by local day, project and agent", async () => {
  const world = new World({ TZ: "Asia/Kathmandu" });
  expect(await world.cli(["usage"])).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("No use") });
  const [shop, blog] = ["shop", "blog"].map((name) => join(world.folder, name));
  mkdirSync(join(shop, ".git"), { recursive: true });
  const [first, second] = [new StandInAgent(world), new StandInAgent(world)];
  first.addToTranscript(answer(1, "claude-opus-4-5", { cwd: join(shop, "src"), timestamp: "2026-03-01T18:14:59Z" }));
  first.addToTranscript(answer(2, "claude-opus-4-5", { timestamp: "2026-03-01T18:15:00Z" }));
  second.addToTranscript(answer(3, "made-up", { cwd: blog, timestamp: "2026-03-02T10:00:00Z" }));

  expect(await world.json("usage")).toMatchObject({
    rows: [
      { day: "2026-03-01", project: shop, agent: "claude", cost: 0.775 },
      { day: "2026-03-02", project: blog, cost: null },
      { day: "2026-03-02", project: shop, cost: 0.775 },
    ],
    total: { tokens: { input: 300_000 }, cost: null, knownCost: 1.55 },
    unpricedModels: ["made-up"],
  });
  const { stdout, stderr } = await world.cli(["usage", "--by", "project"]);
  expect(stdout).toMatch(/^shop +200k +20k +100k +0 +\$1\.55\nTotal +300k .* \$1\.55 \+ \?$/m);
  expect(stderr).toMatch(/estimates.*\n.*No price is known for made-up/);
  const narrowed = await world.json("usage", "--by", "model", "--since", "2026-03-02", "--project", shop);
  expect(narrowed.rows).toMatchObject([{ day: null, model: "claude-opus-4-5", cost: 0.775 }]);
  expect((await world.json("usage", "--agent", "codex")).rows).toEqual([]);
  expect((await world.cli(["usage", "--since", "1h", "--until", "2h"])).stderr).toContain("earlier than");
});
