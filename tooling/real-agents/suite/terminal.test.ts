import { TmuxTerminal } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Stage } from "../src/stage.js";

const STATE = "#{cursor_x},#{cursor_y} #{cursor_flag} #{alternate_on} #{mouse_any_flag}";

/** Times, and the words and glyphs that an agent picks at random, differ from one run to the next. */
const steady = (screen) => screen.replace(/^.*(\d:\d\d|Tip:|\/effort).*$/gm, "").trimEnd();

test.each(["claude", "codex"] as const)(
  "%s looks as it does in tmux, also when attached again at another size",
  async (kind) => {
    const stage = await Stage.open(kind);
    const { world, profile, project } = stage;
    // Codex's hooks are approved in its terminal, once.
    if (kind === "codex") await stage.launch([kind]);
    const size = { columns: 110, rows: 36, cwd: project };
    const [direct, attached] = [await TmuxTerminal.open(world, size), await TmuxTerminal.open(world, size)];
    const bothShow = (pattern) => Promise.all([direct.shows(pattern), attached.shows(pattern)]);
    const seenIn = (terminal) => ({ screen: steady(terminal.screen()), state: terminal.tells(STATE) });
    const expectAlike = () =>
      expect
        .poll(
          async () => {
            expect(seenIn(attached)).toEqual(seenIn(direct));
            expect((await world.ok("peek", "agent")).trimEnd()).toBe(attached.screen());
            return true;
          },
          { timeout: 60_000, interval: 300 },
        )
        .toBe(true);
    const sayDirectly = async (prompt) => {
      direct.tmux("set-buffer", prompt);
      direct.tmux("paste-buffer", "-p");
      await direct.shows(prompt);
      direct.press("Enter");
    };

    direct.enter(`clear; ${kind}`);
    await stage.until("the first to start", () => profile.ready.test(direct.screen()));
    attached.enter(`lifesign run --attach --name agent -- ${kind}`);
    await bothShow(profile.ready);
    // Codex takes text as soon as it has drawn, but no Enter until it has started, which this hint shows.
    await bothShow(/for agents/);
    await sayDirectly("remember the walrus");
    await world.ok("send", "agent", "--no-enter", "remember the walrus", "--key", "enter");
    await direct.shows("The mock has answered");
    await attached.shows("The mock has answered");
    await expectAlike();

    attached.press("C-\\");
    await attached.shows(/Detached.*\[0\]$/s);
    expect(attached.tells("#{cursor_flag} #{alternate_on} #{mouse_any_flag}")).toBe("1 0 0");
    await sayDirectly("now cue-tool");
    await world.ok("send", "agent", "now cue-tool");
    await stage.until("its question", async () => profile.asks.test(await world.ok("peek", "agent")));
    for (const terminal of [direct, attached]) terminal.resize(90, 30);
    attached.enter("lifesign attach agent");
    await bothShow(profile.asks);
    await expectAlike();

    for (const terminal of [direct, attached]) terminal.press("Down");
    await bothShow(/[❯›] 2\./);
    await expectAlike();
    expect(await world.ok("logs", "agent")).toContain("The mock has answered.\n");
  },
);
