import { createRequire } from "node:module";
import { TmuxTerminal, type World } from "@lifesign/testkit";
import type { Page } from "playwright-core";

const { resolve } = createRequire(import.meta.url);
const THEMES = {
  dark: { background: "#101114", foreground: "#e4e4e7" },
  light: { background: "#ffffff", foreground: "#1b1c1f" },
};
const SIZES = [
  [45, 30],
  [80, 24],
  [110, 30],
  [140, 44],
];

/** Runs `lifesign top` in tmux, and paints its screen with xterm.js at each size and in each theme. */
export async function photographTop(world: World, page: Page, pathOf: (name: string) => string) {
  const terminal = await TmuxTerminal.open(world);
  terminal.enter("LANG=C.UTF-8 lifesign top");
  await terminal.shows("tokens");
  await page.addStyleTag({ path: resolve("@xterm/xterm/css/xterm.css") });
  await page.addScriptTag({ path: resolve("@xterm/xterm/lib/xterm.js") });
  for (const [cols, rows] of SIZES) {
    terminal.resize(cols, rows);
    await terminal.shows(new RegExp(`^.{${cols}}\n(.*\n){${rows - 2}}.*q quit$`));
    const text = terminal.screen("-e", "-N");
    for (const [name, theme] of Object.entries(THEMES)) {
      const options = { cols, rows, theme, convertEol: true, fontFamily: "monospace" };
      await page.evaluate(
        async ({ options, text }) => {
          const style = `width: max-content; padding: 12px; background: ${options.theme.background}`;
          document.body.innerHTML = `<main style="${style}"></main>`;
          const emulator = new window.Terminal(options);
          emulator.open(document.querySelector("main"));
          await new Promise((done) => emulator.write(text, done));
        },
        { options, text },
      );
      await page.getByText("quit").waitFor();
      await page.locator("main").screenshot({ path: pathOf(`top-${cols}-${name}`) });
    }
  }
}
