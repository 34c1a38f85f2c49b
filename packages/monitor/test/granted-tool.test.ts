import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, killProcess, needs, startProcess, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

/** Asks for permission, and then starts a child with each of the variables that a file named for it allows. */
const CODEX = `
"$1" "$2" hook codex < request; touch asked
for thread in other own; do
  until [ -e "start-$thread" ]; do sleep 0.05; done; sleep 0.3
  CODEX_THREAD_ID=$thread sh -c 'echo $$ > "$CODEX_THREAD_ID"; exec sleep 600' &
done
sleep 600; exit`;

test("a process for the tool shows that Codex was granted it, and another conversation's does not", async (context) => {
  needs(context, "linux");
  const world = new World();
  const at = (name) => join(world.folder, name);
  symlinkSync("/bin/sh", at("codex"));
  writeFileSync(at("script"), CODEX);
  const request = {
    session_id: "own",
    hook_event_name: "PermissionRequest",
    tool_name: "Bash",
    tool_input: { command: "make" },
  };
  writeFileSync(at("request"), JSON.stringify(request));
  startProcess(at("codex"), ["script", process.execPath, CLI], { cwd: world.folder, env: world.env });
  await until("the request", () => existsSync(at("asked")));

  writeFileSync(at("start-other"), "");
  await world.pidIn("other");
  expect(await world.json("show", "own")).toMatchObject({ activity: "waiting", asking: "make" });
  writeFileSync(at("start-own"), "");
  const tool = await world.pidIn("own");
  expect(await world.json("show", "own")).toMatchObject({ activity: "working", asking: null });
  await killProcess(tool);
  expect((await world.json("show", "own")).activity).toBe("working");
});
