// Takes each agent through the same scenarios, with hooks and without, and prints how lifesign saw each.
// What is true is known from the agent's screen, the mock model and the tool, never from lifesign.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { killProcess } from "@lifesign/testkit";
import { afterAll, describe, expect, test } from "vitest";
import { PROFILES } from "../src/profiles.js";
import { type Score, scoreOf, scoreTable, type Truth } from "../src/scores.js";
import { Stage } from "../src/stage.js";

const SCENARIOS = {
  Started: { activity: ["idle"] },
  Asks: { activity: ["waiting"] },
  Granted: { activity: ["working"] },
  Finished: { activity: ["done"], turnOutcome: ["finished"] },
  // Some agents end the turn, and others tell the model, which then answers.
  Refused: { activity: ["idle", "done"], turnOutcome: ["interrupted", "finished"] },
  Thinking: { activity: ["working"] },
  Interrupted: { activity: ["idle"], turnOutcome: ["interrupted"] },
  "API error": { activity: ["done"], turnOutcome: ["failed"] },
  Killed: { state: ["ended"], outcome: ["lost"] },
} satisfies Record<string, Truth>;

/** How long lifesign may lag before it is wrong, how long before it is unknown, and how long it must stay right. */
const LAG_MS = 15_000;
const UNKNOWN_AFTER_MS = 2_500;
const HOLDS_MS = 500;

const runs = new Map<string, Map<string, Score>>();
afterAll(() => console.log(scoreTable(runs, Object.keys(SCENARIOS))));

async function settledScore(stage: Stage, truth: Truth): Promise<{ score: Score; sessions: unknown[] }> {
  const began = Date.now();
  for (let last = { score: "wrong", since: began }; ; await sleep(250)) {
    const sessions = await stage.sessions();
    const score = scoreOf(sessions, truth);
    if (score !== last.score) last = { score, since: Date.now() };
    const needed = { right: HOLDS_MS, unknown: UNKNOWN_AFTER_MS, wrong: LAG_MS }[score];
    if (Date.now() - last.since >= needed || Date.now() - began > 2 * LAG_MS) return { score, sessions };
  }
}

describe.each(Object.keys(PROFILES) as (keyof typeof PROFILES)[])("%s", (name) => {
  test.each([true, false])("is never wrong (hooks: %s)", async (hooks) => {
    const stage = await Stage.open(name, { hooks });
    const { asks, interrupt, busy } = stage.profile;
    const scores = new Map<string, Score>();
    runs.set(`${name} | ${hooks ? "yes" : "no"}`, scores);
    const check = async (scenario: keyof typeof SCENARIOS) => {
      const { score, sessions } = await settledScore(stage, SCENARIOS[scenario]);
      scores.set(scenario, score);
      // With hooks, only an agent that reports nothing before its first prompt may be unknown.
      const allowed = hooks && scenario !== "Started" ? ["right"] : ["right", "unknown"];
      expect.soft(allowed, `${scenario}: ${JSON.stringify(sessions)}\n${await stage.screen()}`).toContain(score);
      return sessions[0] as Record<string, unknown> | undefined;
    };
    const atRest = () => stage.until("the turn to end", async () => !busy.test(await stage.screen()));

    await stage.launch([stage.kind]);
    await check("Started");

    await stage.say("granted cue-tool");
    await stage.sees(asks);
    const asking = await check("Asks");
    if (hooks) expect.soft(asking?.asking).toContain("sh job.sh");
    await stage.press("Enter", asks);
    await stage.until("the tool to run", () => existsSync(join(stage.project, "started")));
    await check("Granted");
    stage.holdTool(false);
    await stage.until("the model to get the result", () => stage.requests.length > 1);
    await atRest();
    const finished = await check("Finished");
    if (hooks) expect.soft(finished?.lastMessage).toBe("The mock has answered.");

    stage.holdTool(true);
    await stage.say("refused cue-tool");
    await stage.press("Escape", asks);
    await atRest();
    await check("Refused");

    await stage.say("interrupted cue-hang");
    await stage.sees(busy);
    await check("Thinking");
    await stage.repeat(interrupt, async () => !busy.test(await stage.screen()));
    await check("Interrupted");

    await stage.say("failed cue-fail");
    await stage.sees(/The mock refuses/);
    const failed = await check("API error");

    if (failed) await killProcess(failed.pid as number);
    // A client outlives the server that held the conversation, and would start another.
    await stage.tmux("kill-window");
    await check("Killed");
  });
});
