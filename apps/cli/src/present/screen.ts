import { stdout, write } from "../stdio.js";

const ENTER = "\x1b[?1049h\x1b[?25l";
const LEAVE = "\x1b[?25h\x1b[?1049l";

/** Runs work on the terminal's second screen. The shell gets its own screen and cursor back, on Ctrl-Z too. */
export async function onOwnScreen(work: (draw: (lines: string[]) => Promise<void>) => Promise<void>): Promise<void> {
  const suspend = () => {
    stdout().write(LEAVE);
    process.kill(process.pid, "SIGSTOP");
    stdout().write(ENTER);
  };
  process.on("SIGTSTP", suspend);
  await write(ENTER);
  try {
    await work((lines) => write(`\x1b[H\x1b[J${lines.join("\n")}`));
  } finally {
    process.off("SIGTSTP", suspend);
    await write(LEAVE);
  }
}
