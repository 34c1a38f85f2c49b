import { existsSync } from "node:fs";
import { join } from "node:path";
import { killProcess } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { Stage } from "../src/stage.js";

describe.each([
  { kind: "claude", resume: ["claude", "--resume", expect.any(String)], showsGrant: true },
  { kind: "codex", resume: ["codex", "resume", expect.any(String)], showsGrant: false },
  { kind: "gemini", resume: ["gemini", "--resume", expect.any(String)], showsGrant: false },
  { kind: "opencode", resume: ["opencode", "--session", expect.any(String)], showsGrant: true },
  { kind: "copilot", resume: ["copilot", expect.stringMatching(/^--resume=./)], showsGrant: true },
] as const)("$kind", ({ kind, resume, showsGrant }) => {
  test("is lost when killed, and resumes with its earlier turns, twice", async () => {
    const stage = await Stage.open(kind);
    await stage.launch([kind]);
    await stage.say("remember the walrus");
    let session = await stage.reaches({ state: "running", activity: "done" });
    const commands = [];

    for (const prompt of ["and the heron", "and the otter"]) {
      await killProcess(session.pid as number);
      // Codex's terminal outlives the server that held the conversation, and would start another.
      await stage.tmux("kill-window");
      await stage.reaches({ id: session.id, state: "ended" });
      const dead = await stage.world.json("show", session.id as string);
      expect(dead).toMatchObject({ outcome: "lost", activity: null, exitCode: null, resume });
      commands.push(dead.resume);

      await stage.resume(session.id);
      await stage.say(prompt);
      expect(stage.requests.at(-1)).toContain("remember the walrus");
      session = await stage.reaches({ state: "running", activity: "done" });
    }
    expect(stage.requests.at(-1)).toContain("and the heron");
    expect(commands[1]).toEqual(commands[0]);
    expect(await stage.sessions()).toHaveLength(3);
  });

  test("is followed through a grant, a refusal, an interrupt and a failed turn", async () => {
    const stage = await Stage.open(kind);
    const { asks, interrupt } = stage.profile;
    await stage.launch([kind]);

    await stage.say("granted cue-tool");
    await stage.reaches({ activity: "waiting" });
    await stage.press("Enter", asks);
    await stage.until("the tool to run", () => existsSync(join(stage.project, "started")));
    await stage.reaches({ activity: showsGrant ? "working" : "waiting" });
    stage.holdTool(false);
    await stage.reaches({ activity: "done" });

    stage.holdTool(true);
    await stage.say("refused cue-tool");
    await stage.reaches({ activity: "waiting" });
    await stage.press("Escape", asks);
    // OpenCode reports a refusal as the end of the turn.
    await stage.reaches({ activity: kind === "opencode" ? "done" : "idle" });

    await stage.say("interrupted cue-hang");
    await stage.reaches({ activity: "working" });
    await stage.repeat(interrupt, async () => (await stage.sessions())[0]?.activity === "idle");

    await stage.say("failed cue-fail");
    await stage.reaches({ activity: "done" });
    expect(await stage.sessions()).toHaveLength(1);
  });

  test("is one row when it runs headless as a job", async () => {
    const stage = await Stage.open(kind);
    // Codex's hooks are approved in its terminal.
    if (kind === "codex") await stage.launch([kind]);
    await stage.world.ok("run", "--cwd", stage.project, "--", kind, ...stage.profile.headless("say something"));
    await stage.reaches({ kind: "job", outcome: "succeeded" });
    expect(stage.requests.at(-1)).toContain("say something");
    expect(await stage.sessions()).toMatchObject([
      {
        exitCode: 0,
        agent: kind,
        conversationId: expect.any(String),
        prompt: expect.stringContaining("say something"),
      },
    ]);
  });
});
