import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { homeVariables } from "./home-variables.js";

/** What leads to a user's state, agents, terminals, desktop or cluster. */
const THE_USERS =
  /^(LIFESIGN_(HOME|JOB)|XDG_|CLAUDE|CODEX_|COPILOT_|GEMINI_|OPENCODE_|HERMES_|HIVE_MIND_|START_APP_|NOMAD_|DOCKER_|TMUX|ZELLIJ|WEZTERM_|KITTY_|DBUS_|STY$|(WAYLAND_)?DISPLAY$)/;

/** Vitest's global set-up. Code that a test calls in its own process then finds nothing of the user's by default. */
export default function setUp(): () => void {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-home-")));
  for (const name of Object.keys(process.env)) if (THE_USERS.test(name)) delete process.env[name];
  Object.assign(process.env, homeVariables(home));
  process.env.LIFESIGN_FIND_AGENTS = "0";
  return () => rmSync(home, { recursive: true, force: true });
}
