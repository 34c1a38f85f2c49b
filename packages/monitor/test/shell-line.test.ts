import { until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { throughShell } from "../src/core/shell-line.js";
import { openPolicyWorld } from "./policy-world.js";

const lineFor = (line) => throughShell([line], true, "main").at(-1);

test("where only the main process is signalled, a simple line's last command becomes that process", () => {
  expect(lineFor("node app.js 2>&1")).toBe("exec node app.js 2>&1");
  expect(lineFor(`cd api && A='x; y' B=$C node -e "a && b"`)).toBe(`cd api && A='x; y' B=$C exec node -e "a && b"`);
  expect(lineFor("A=1 \\\n  B=2 \\\n  node app.js")).toBe("A=1 \\\n  B=2 \\\n  exec node app.js");
  for (const line of [
    "a | b",
    "a; b",
    "a & wait",
    "a || b",
    "exec a",
    ". ./env",
    "trap x EXIT && a",
    "(a)",
    "A=$(b c) d",
  ])
    expect(lineFor(line)).toBe(line);
  expect(throughShell(["node app.js"], true, undefined).at(-1)).toBe("node app.js");
});

test("a queued job and each restart keep the way that it is stopped", async () => {
  const { monitor, run, lines } = openPolicyWorld();
  const command = [`WORD=caught sh -c 'trap "echo $WORD >> notes; exit" USR1; echo up >> notes; sleep 60 & wait'`];
  await run("", { command, shell: true, name: "web", queue: "q", stopSignal: "SIGUSR1", stopScope: "main" });
  for (const count of [1, 3]) {
    await monitor.applyPolicies();
    await until("it to run", () => lines("notes").length === count);
    expect((await monitor.stop("web")).session).toMatchObject({ outcome: "stopped", signal: null });
    await monitor.restart("web");
  }
  expect(lines("notes")).toEqual(["up", "caught", "up", "caught"]);
  await monitor.stop("web");
});
