import { AGENTS, type Agent, AgentError, applySetup, hookProgram, writeHookScript } from "@lifesign/agents";
import { openMonitor, type Session } from "@lifesign/monitor";
import { Argument } from "commander";
import { createPatch } from "diff";
import { agentKinds, choosingAgent, command, jsonOption } from "../command.js";
import { EXIT } from "../exit.js";
import { thisInstallation } from "../installation.js";
import { printJson, printLines, tell } from "../output.js";
import { title } from "../present/status.js";
import { visible } from "../present/text.js";

interface Flags {
  dryRun?: boolean;
  mcp?: boolean;
  remove?: boolean;
  json?: boolean;
}

type Part = "hooks" | "mcp";

type Result = { agent: string; part: Part } & (
  | { error: string }
  | { file: string; changed: boolean; diff: string; notes: string[] }
);

export const setup = () =>
  command("setup", "install the hooks through which coding agents report", [
    "setup",
    "setup claude --dry-run",
    "setup --mcp",
    "setup codex --remove",
  ])
    .addArgument(choosingAgent(new Argument("[agent]", "the default is each one that is found")))
    .option("--dry-run", "show what would change, and change nothing")
    .option("--mcp", "register the MCP server, in place of the hooks, so that agents can run jobs")
    .option("--remove", "take the hooks and the MCP server out again; with --mcp, only the server")
    .addOption(jsonOption())
    .action(async (kind: string | undefined, flags: Flags) => {
      const results: Result[] = [];
      for (const agent of AGENTS) {
        const chosen = kind ? agent.kind === kind : (await agent.hookStatus(process.env)).agentFound;
        if (!chosen) continue;
        if (!flags.mcp) results.push(await setUp(agent, "hooks", flags));
        const server = (flags.mcp || flags.remove) && (await setUp(agent, "mcp", flags));
        if (server && (flags.mcp || !("changed" in server) || server.changed)) results.push(server);
      }
      if (results.length === 0) tell(`No agent was found. Name one of ${agentKinds().join(", ")} to set it up anyway.`);
      if (results.some((result) => "error" in result) || (results.length === 0 && !flags.remove))
        process.exitCode = EXIT.failed;
      const withoutHooks = flags.remove || flags.mcp ? [] : await runningWithoutHooks(results, flags);
      if (flags.json) return printJson({ dryRun: flags.dryRun ?? false, agents: results, withoutHooks });
      for (const result of results) await present(result, flags);
      if (withoutHooks.length > 0)
        tell(`Running with no hook heard from yet, which may take a restart: ${withoutHooks.map(title).join(", ")}.`);
    });

/** A dry run stores nothing, so it knows only of the agents that were found before. */
async function runningWithoutHooks(results: Result[], { dryRun }: Flags): Promise<Session[]> {
  const where = ({ agent, hooked }: Session) => hooked === false && results.some((result) => result.agent === agent);
  const monitor = openMonitor({ findAgents: true, readOnly: dryRun });
  try {
    return (await monitor.list({ states: ["running", "paused"], where })).sessions;
  } catch (error) {
    // The hooks are installed even where the state folder cannot be used, and `doctor` says why it cannot.
    if (error instanceof Error && "code" in error) return [];
    throw error;
  } finally {
    monitor.close();
  }
}

async function setUp(agent: Agent, part: Part, { dryRun, remove }: Flags): Promise<Result> {
  try {
    const options = { env: process.env, command: hookProgram(thisInstallation()), remove };
    const plan = await (part === "mcp" ? agent.planMcpSetup?.(options) : agent.planSetup(options));
    if (!plan) return { agent: agent.kind, part, error: `${agent.title} cannot use an MCP server.` };
    const { file, before, after, notes } = plan;
    if (!dryRun && !remove) writeHookScript(thisInstallation());
    if (!dryRun) applySetup(plan);
    // No lines of context: the user's other settings may hold keys.
    const patch = createPatch(file, before ?? "", after ?? "", undefined, undefined, { context: 0 });
    return {
      agent: agent.kind,
      part,
      file,
      changed: before !== after,
      diff: before === after ? "" : patch.slice(patch.indexOf("--- ")),
      notes,
    };
  } catch (error) {
    if (error instanceof AgentError) return { agent: agent.kind, part, error: error.message };
    throw error;
  }
}

/** For a file that stays as it is, one that would change and one that has changed. */
const WORDS = {
  hooks: {
    add: ["the hooks are already in", "would install the hooks in", "installed the hooks in"],
    remove: ["no hooks to remove from", "would remove the hooks from", "removed the hooks from"],
  },
  mcp: {
    add: ["an MCP server is already in", "would register the MCP server in", "registered the MCP server in"],
    remove: ["no MCP server to remove from", "would remove the MCP server from", "removed the MCP server from"],
  },
};

async function present(result: Result, { dryRun, remove }: Flags): Promise<void> {
  if ("error" in result) return tell(`${result.agent}: ${result.error}`);
  const { agent, file, changed, diff, notes } = result;
  if (dryRun && changed)
    await printLines(
      diff
        .trimEnd()
        .split(/\r?\n/)
        .map((line) => line.split("\t").map(visible).join("\t")),
    );
  const [unchanged, planned, done] = WORDS[result.part][remove ? "remove" : "add"];
  tell(
    `${agent}: ${changed ? (dryRun ? planned : done) : unchanged} ${file}.`,
    ...notes.map((note) => `${agent}: ${note}`),
  );
}
