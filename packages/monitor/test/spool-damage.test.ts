import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withEachFieldDamaged } from "@lifesign/testkit/damage";
import { expect, test } from "vitest";
import { setUp } from "./fixtures.js";

// The process is on another host, so that no damaged PID is taken for one of this machine's.
const process = { host: "elsewhere", boot: "b", pidNamespace: "n", pid: 42, start: "7" };
const reporter = {
  kind: "claude",
  process,
  manyConversations: true,
  detached: false,
  home: "/nowhere",
  transcriptPath: null,
  cwd: null,
  pane: null,
};
const origin = { reporter, command: ["claude"], job: { id: "0123456789ab", lineage: [] } };
const children = [{ pid: 43, start: "8" }];
const at = Date.now();
const event = { type: "waiting", at, outstanding: 1, question: { kind: "command", text: "ls" } };
const payload = { session_id: "ID", hook_event_name: "PreToolUse", tool_name: "Bash", cwd: "/" };

test.for([
  [".json", { version: 1, conversationId: "ID", event, name: null, startedAt: at, children, ...origin }],
  [".call", { version: 1, at, agent: "claude", event: "", origin, payload, children }],
])(
  "whatever a field of a spooled %s file becomes, listings work and later events are stored",
  async ([suffix, sample]) => {
    const { world, monitor } = setUp();
    const folder = join(world.home, "spool");
    mkdirSync(folder, { recursive: true });
    const contents = [...withEachFieldDamaged(sample), sample];
    for (const [index, content] of contents.entries()) {
      const name = `${String(index).padStart(6, "0")}${suffix}`;
      writeFileSync(join(folder, name), JSON.stringify(content).replace('"ID"', `"c${index}"`));
    }
    await monitor.list();
    expect(await monitor.show(`c${contents.length - 1}`)).toMatchObject({ kind: "agent" });
    // Only those wait that claim to be from a newer release.
    const waiting = readdirSync(folder).filter((name) => name.endsWith(suffix));
    for (const name of waiting) expect(contents[Number.parseInt(name, 10)].version).toBeGreaterThan(1);
  },
);
