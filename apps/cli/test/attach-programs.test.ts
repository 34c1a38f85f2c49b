import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { freePort, needs, TmuxTerminal, World } from "@lifesign/testkit";
import { expect, test, vi } from "vitest";

const VITE = join(dirname(createRequire(import.meta.resolve("vitest")).resolve("vite/package.json")), "bin/vite.js");
const STATE =
  "#{cursor_x},#{cursor_y} #{cursor_flag} #{alternate_on} #{keypad_cursor_flag} #{keypad_flag} #{mouse_any_flag}";
const FILES = {
  "text.py": Array.from({ length: 200 }, (_, index) => `row_${index} = "漢字 ${"wide ".repeat(index % 20)}"\n`).join(
    "",
  ),
  "debugged.py": "answer = 6 * 7\nbreakpoint()\nprint(answer)\n",
  "index.html": "<h1>Hello</h1>",
};

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

/** The two servers differ in their ports, and in how long they took to start. */
const withoutNumbers = (screen) => screen.replace(/\d{5}|ready in .*/g, "N");

test.for([
  {
    program: "vim",
    line: () => "vim -n -i NONE -u DEFAULTS text.py",
    ready: "row_1",
    before: ["C-f", "ihello ", "Escape"],
    after: ["Down", "dd", "C-f"],
  },
  {
    program: "less",
    line: () => "less text.py",
    ready: "row_1",
    before: ["Space", "/row_50", "Enter"],
    after: ["Down", "Down"],
  },
  {
    program: "python3",
    line: () => "python3 debugged.py",
    ready: "(Pdb)",
    before: ["p answer", "Enter"],
    after: ["Up", " + 1", "Enter"],
  },
  {
    program: "node",
    line: (port) => `node ${VITE} --port ${port}`,
    ready: "to show help",
    before: ["h", "Enter"],
    after: ["u", "Enter"],
  },
])(
  "$program looks as it does in tmux, also when attached again at another size",
  async ({ program, line, ready, before, after }, context) => {
    needs(context, "linux", "tmux", program);
    const world = new World({ LESSHISTFILE: "-" });
    for (const [name, content] of Object.entries(FILES)) writeFileSync(join(world.folder, name), content);
    const [direct, attached] = [await TmuxTerminal.open(world), await TmuxTerminal.open(world)];
    const seenIn = (terminal) => ({ screen: withoutNumbers(terminal.screen("-e")), state: terminal.tells(STATE) });
    const expectAlike = async (keys) => {
      const first = direct.screen();
      for (const terminal of [direct, attached]) terminal.press(...keys);
      await expect.poll(() => direct.screen(), { timeout: 20_000 }).not.toBe(first);
      await eventually(async () => {
        expect(seenIn(attached)).toEqual(seenIn(direct));
        expect((await world.ok("peek", "j")).trimEnd()).toBe(attached.screen());
      });
    };

    direct.enter(`clear; ${line(await freePort())}`);
    attached.enter(`lifesign run --attach --name j -- ${line(await freePort())}`);
    for (const terminal of [direct, attached]) await terminal.shows(ready);
    await expectAlike(before);

    attached.press("C-\\");
    await attached.shows(/Detached.*\[0\]$/s);
    for (const terminal of [direct, attached]) terminal.resize(100, 30);
    attached.enter("lifesign attach j");
    await eventually(() => expect(seenIn(attached)).toEqual(seenIn(direct)));
    await expectAlike(after);
  },
);
