import { agentNamed } from "@lifesign/agents";
import { expect, test } from "vitest";
import { findReporter } from "../src/backends/agent/reporter.js";

test.each([
  ["an agent that was killed while its hook started", null, 20],
  ["the agent above a live script that dispatches hooks", ["node", "dispatch.js"], 10],
])("a hook is traced to %s", (_, command, expected) => {
  const commands = { 30: ["sh", "-c", "hook"], 20: command, 10: ["node", "/lib/qwen-code/cli.js"] };
  const ancestors = [30, 20, 10].map((pid) => ({ identity: { pid }, name: pid === 30 ? "sh" : "node" }));
  const probe = {
    describe: ({ pid }) => (commands[pid] ? { name: commands[pid][0], command: commands[pid] } : undefined),
    check: ({ pid }) => ({ verdict: commands[pid] ? "alive" : "gone" }),
  };
  expect(findReporter(probe, ancestors, { agent: agentNamed("qwen") }).identity.pid).toBe(expected);
});
