import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { output } from "../command.js";
import { cleanHome } from "./home.js";
import { isInstalled } from "./index.js";
import { CLI, openLifesign } from "./lifesign.js";

/** @import { Env, Viewer } from "../types.js" */

const PERSON = fileURLToPath(new URL("../person.py", import.meta.url));
export const TERMINAL_FLAGS = ["--tty", "--size", "120x40"];

/**
 * Each gives the command that shows a job in a terminal, and starts the job if that command does not.
 * @type {Record<string, (file: string) => Promise<Viewer>>}
 */
const VIEWERS = {
  async lifesign(file) {
    const { env, start, cli } = openLifesign({ flags: TERMINAL_FLAGS });
    const id = await start(file);
    return { env, command: [CLI, "attach", id], discard: () => cli("stop", id).then(() => cli("rm", id)) };
  },
  async tmux(file) {
    const { home, env } = cleanHome();
    const tmux = ["tmux", "-S", join(home, "socket"), "-f", "/dev/null"];
    await output([...tmux, "new", "-d", "-x", "120", "-y", "40", file, ";", "set", "status", "off"], env);
    return { env, command: [...tmux, "attach"], discard: () => output([...tmux, "kill-server"], env) };
  },
  // dtach keeps no screen, so it must be attached before the job prints. Its jobs end with the row's namespace.
  async dtach(file) {
    const { home, env } = cleanHome();
    return { env, command: ["dtach", "-c", join(home, "socket"), file], discard: async () => undefined };
  },
};

/** lifesign, and whichever of tmux and dtach are installed. */
export const installedViewers = () =>
  Object.fromEntries(Object.entries(VIEWERS).filter(([name]) => name === "lifesign" || isInstalled(name)));

/** Runs a command in a terminal, and gives the milliseconds. @type {(mode: "paint" | "echo" | "flood", command: string[], env: Env) => Promise<number>} */
export const timeInTerminal = async (mode, command, env) =>
  Number(await output(["python3", PERSON, mode, ...command], { ...env, TERM: "xterm-256color" }));
