import { existsSync } from "node:fs";
import { join } from "node:path";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test.for([
  [["lst"], 2, "Did you mean ls?"],
  [["help", "lst"], 2, "Did you mean ls?"],
  [["start", "web"], 2, "Did you mean run?"],
  [["kill", "web"], 2, "Did you mean stop?"],
  [["constructor"], 2, "unknown command"],
  [["status", "web"], 2, "`lifesign show REF`"],
  [["track", "4242"], 2, "--pid 4242"],
  [["setup", "claud"], 2, "agent 'claud' is invalid. Allowed choices are claude"],
  [["stop"], 2, "Name the sessions to stop"],
  [["stop", "web", "--all"], 2, "--all alone"],
  [["stop", "web", "--project", "shop"], 2, "needs --all"],
  [["show"], 2, "See `lifesign show --help`."],
  [["run", "--", ""], 2, "The command is empty"],
  [["run", "--timeout", "5", "--", "touch", "ran"], 2, "with its unit"],
  [["run", "--name", "--", "touch", "ran"], 2, "Is the value missing?"],
  [["run", "--timeout", "5", "touch", "-f", "ran"], 2, "with its unit"],
  [["logs", "x", "--raw", "--grep", "a"], 2, "cannot be used with"],
  [["signal", "x", "NOPE"], 2, "not a signal"],
  [["track", "--pid", "0"], 2, "not a PID"],
  [["run", "touch ran"], 1, "add --shell"],
  [["stop", "a\x1b[2J\nb"], 1, String.raw`"a\e[2J\nb"`],
  [["stop", "--all", "--project", "shop"], 0, "give --project its path"],
  [["prune", "--project", "shop"], 0, "give --project its path"],
  [["wait", "nobody"], 125, "No session"],
  [["run", "--timeout", "5", "--follow", "--", "touch", "ran"], 125, "with its unit"],
  [["run", "--follow", "--cwd", "missing", "--", "touch", "ran"], 125, "ENOENT"],
])("%j exits with %i and one line", async ([args, code, hint]) => {
  const world = new World();
  const result = await world.cli(args);
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(/^lifesign: \P{Cc}+\n$/u) });
  expect(result.stderr).toContain(hint);
  expect(existsSync(join(world.folder, "ran"))).toBe(false);
});
