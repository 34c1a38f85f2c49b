import { killProcess } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { Stage } from "../src/stage.js";

describe.each([
  { name: "claude", resume: ["claude", "--resume", expect.any(String)] },
  { name: "codex", resume: ["codex", "resume", expect.any(String)] },
  { name: "gemini", resume: ["gemini", "--resume", expect.any(String)] },
  { name: "opencode", resume: ["opencode", "--session", expect.any(String)] },
  { name: "copilot", resume: ["copilot", expect.stringMatching(/^--resume=./)] },
  { name: "opencode2", resume: ["opencode", "--session", expect.any(String)] },
  { name: "pi", resume: ["pi", "--session", expect.any(String)] },
  { name: "qwen", resume: ["qwen", "--resume", expect.any(String)] },
] as const)("$name", ({ name, resume }) => {
  const [kind] = resume;

  test("is lost when killed, and resumes with its earlier turns, twice", async () => {
    const stage = await Stage.open(name);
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

  // OpenCode 2 runs the turn in its shared server, which is no part of the job.
  test.skipIf(name === "opencode2")("is one row when it runs headless as a job", async () => {
    const stage = await Stage.open(name);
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
