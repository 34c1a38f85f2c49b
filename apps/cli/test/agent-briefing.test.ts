import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesContaining, killProcess, needs, StandInAgent, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const asksToRun = (agent, command, fields = {}) =>
  agent.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command }, ...fields });

const turn = (type, content) => ({ type, timestamp: new Date().toISOString(), message: { content } });

/** A repository `shop` on the branch `main`, with a work tree `basket` on the branch `cart`. */
function makeShop({ folder, env }) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b", ...args], { cwd: folder, env });
  git("init", "-q", "-b", "main", "shop");
  git("-C", "shop", "commit", "-q", "--allow-empty", "-m", "Start");
  git("-C", "shop", "worktree", "add", "-q", "-b", "cart", "../basket");
  return { shop: join(folder, "shop"), basket: join(folder, "basket") };
}

test("agents in two work trees are told apart, in tables, filters and refs", async (context) => {
  needs(context, "git");
  const world = new World();
  const { shop, basket } = makeShop(world);
  const [first, second, third] = [1, 2, 3].map(() => new StandInAgent(world).start());
  second.addToTranscript({ type: "custom-title", customTitle: "checkout-bug" });
  await Promise.all([asksToRun(first, "sh migrate.sh", { cwd: basket }), second.fire("SessionStart", { cwd: shop })]);

  const cart = await world.json("show", "cart");
  expect(cart).toMatchObject({ conversationId: first.conversationId, branch: "cart", repository: shop });
  expect((await world.json("show", "basket")).id).toBe(cart.id);
  expect(await world.json("show", "checkout-bug")).toMatchObject({
    title: "checkout-bug",
    branch: "main",
    repository: shop,
  });
  expect(await world.ok("ls")).toMatch(
    /shop\/cart +claude +running +waiting.* wants to run: sh migrate.sh\n.*checkout-bug .* shop\/main/,
  );

  await world.run("true");
  const listed = async (...flags) =>
    JSON.parse((await world.cli(["ls", "--json", ...flags], { cwd: basket })).stdout).sessions;
  expect(await listed("--repository", ".")).toHaveLength(2);
  expect(await listed("--activity", "waiting")).toMatchObject([{ id: cart.id }]);
  expect((await world.cli(["ls", "--repository", "."])).code).toBe(2);

  await third.fire("SessionStart", { cwd: basket });
  const refused = await world.cli(["stop", "cart"]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining(cart.id)]);
  await world.ok("rename", cart.id, "migration");
  expect((await world.cli(["rename", "checkout-bug", "migration"])).stderr).toContain("has the name");

  await killProcess(await second.pid());
  expect(await world.json("show", second.conversationId)).toMatchObject({
    outcome: "lost",
    title: "checkout-bug",
    branch: "main",
  });
  expect((await world.cli(["show", "checkout-bug"])).code).toBe(1);
  expect(await world.json("show", "migration")).toMatchObject({ id: cart.id, state: "running" });
});

test("a service's name never reaches an agent whose branch has it", async (context) => {
  needs(context, "git");
  const world = new World();
  const { shop, basket } = makeShop(world);
  writeFileSync(join(shop, "lifesign.toml"), '[services.cart]\ncommand = "sleep 600"\n');
  const agent = new StandInAgent(world).start();
  await agent.fire("SessionStart", { cwd: basket });
  expect((await world.cli(["stop", "cart"], { cwd: shop })).code).toBe(1);
  expect((await world.json("show", agent.conversationId)).state).toBe("running");
});

test("a failed turn shows in every view, and fails a wait", async () => {
  const world = new World();
  const agent = new StandInAgent(world).start();
  await agent.fire("StopFailure", { error: "unknown", last_assistant_message: "API Error: 400" });
  const waited = await world.cli(["wait", agent.conversationId, "--for", "done"]);
  expect([waited.code, waited.stderr]).toEqual([1, expect.stringContaining("API Error: 400")]);
  expect(await world.ok("ls")).toMatch(/done <?\d+s, turn failed .*said: API Error: 400/);
  expect(await world.ok("status")).toBe("1 failed\n");
  expect(await world.json("ack", agent.conversationId)).toMatchObject({ activity: "idle", turnOutcome: "failed" });
});

test("with keepPrompts off, nothing that an agent asked or said reaches the state folder", async () => {
  const world = new World();
  mkdirSync(world.home);
  writeFileSync(
    join(world.home, "config.toml"),
    '[agents]\nkeepPrompts = false\n[notify.command]\ncommand = ["sh", "-c", "cat >> ../told"]\non = ["waiting", "done"]\nlines = 5\n',
  );
  await world.ok("daemon", "start");
  const told = (word) =>
    until(
      word,
      () =>
        readdirSync(world.folder).includes("told") && readFileSync(join(world.folder, "told"), "utf8").includes(word),
    );
  const agent = new StandInAgent(world).start();
  agent.addToTranscript({ type: "ai-title", aiTitle: "walrus title" });
  await asksToRun(agent, "sh walrus.sh");
  await told("is waiting for you");
  agent.addToTranscript(turn("assistant", [{ type: "text", text: "The walrus is fed." }]));
  await agent.fire("Stop", { last_assistant_message: "The walrus is fed." });
  await told("has finished its turn");

  expect(await world.json("show", agent.conversationId)).toMatchObject({
    lastMessage: "The walrus is fed.",
    title: "walrus title",
  });
  await agent.fire("UserPromptSubmit", { prompt: "feed the walrus" });
  await agent.fire("StopFailure", { error: "400: cannot feed the walrus" });
  await told("failed its turn");
  expect(readFileSync(join(world.folder, "told"), "utf8")).not.toContain("walrus");
  expect(filesContaining(world.home, "walrus")).toEqual([]);
});

test("a notification leads with the place and the question, unless its channel takes no quotes", async (context) => {
  needs(context, "git");
  const world = new World();
  mkdirSync(world.home);
  const channel = (name, more) =>
    `[notify.${name}]\ntype = "command"\ncommand = ["sh", "-c", "cat > part-${name}; mv part-${name} ../${name}"]\n${more}\n`;
  writeFileSync(join(world.home, "config.toml"), channel("full", "") + channel("bare", "quote = false"));
  await world.ok("daemon", "start");
  await asksToRun(new StandInAgent(world).start(), "sh migrate.sh", { cwd: makeShop(world).basket });
  const told = (name) =>
    until(name, () => readdirSync(world.folder).includes(name) && readFileSync(join(world.folder, name), "utf8"));
  expect(await told("full")).toContain("shop/cart wants to run: sh migrate.sh");
  expect(await told("bare")).toContain("shop/cart is waiting for you");
  expect(await told("bare")).not.toContain("migrate");
});

test("logs prints an agent's conversation, and follows it until the agent ends", async () => {
  const world = new World();
  const agent = new StandInAgent(world).start();
  const id = agent.conversationId;
  agent.addToTranscript(turn("user", "migrate\nthe shop"));
  agent.addToTranscript(turn("assistant", [{ type: "tool_use", name: "Bash", input: { command: "sh migrate.sh" } }]));
  agent.addToTranscript(turn("user", [{ type: "tool_result", content: "x".repeat(3_000_000) }]));
  agent.addToTranscript(turn("assistant", [{ type: "text", text: "\u001b]0;title\u0007Done.\nTwo tests fail." }]));
  await agent.fire("Stop");
  expect(await world.ok("logs", id)).toBe("> migrate\n> the shop\n* Bash: sh migrate.sh\nDone.\nTwo tests fail.\n");
  expect(await world.ok("logs", id, "--tail", "4")).toBe("> the shop\n* Bash: sh migrate.sh\nDone.\nTwo tests fail.\n");
  expect(await world.ok("logs", id, "--tail", "1", "--grep", "migrate")).toBe("* Bash: sh migrate.sh\n");

  const follower = world.spawn(["logs", id, "--follow", "--tail", "1"]);
  let printed = "";
  follower.stdout.on("data", (bytes) => (printed += bytes));
  await until("the last line", () => printed === "Two tests fail.\n");
  agent.addToTranscript(turn("user", "revert"));
  await until("the new line", () => printed === "Two tests fail.\n> revert\n");
  await killProcess(await agent.pid());
  await until("the end", () => follower.exitCode === 0);
});
