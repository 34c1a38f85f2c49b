// Text that is meant for an agent must never reach a shell, so the agent is first proved to be what reads the terminal.
import { agentNamed } from "@lifesign/agents";
import type { Identity, Probe } from "@lifesign/probe";
import { readTerminalSettings } from "@lifesign/sources/panes";
import type { Binding } from "./agent-binding.js";
import { MonitorError } from "./errors.js";
import type { Parts } from "./parts.js";

/** The process that draws the agent's screen: its own or, for a conversation in a shared server, the client's. */
export const screenProcessOf = ({ detached, client, process }: Binding) => (detached ? client : process) ?? undefined;

export const shareTerminal = (probe: Probe, first: Identity, second: Identity) => {
  const device = probe.terminal(first)?.device;
  return device !== undefined && device === probe.terminal(second)?.device;
};

/** A clause, or undefined if the agent reads the keys of the terminal that `root` has. */
async function whyNotReading({ probe, env }: Parts<"probe" | "env">, binding: Binding, root: Identity | null) {
  const process = screenProcessOf(binding);
  const liveness = process && probe.check(process);
  if (!process || liveness?.verdict !== "alive") return "its process cannot be seen";
  if (liveness.paused) return "it is suspended";
  // A process keeps its identity when it replaces itself with a shell, and any shell can run `lifesign report`.
  const description = probe.describe(process);
  if (!description || !agentNamed(binding.kind ?? "")?.recognise(description)) return "its process is no known agent's";
  const terminal = probe.terminal(process);
  if (!terminal?.path || !root || !shareTerminal(probe, process, root)) return "it does not read that terminal";
  if (!terminal.foreground) return "another program is in the foreground";

  const tree = probe.tree({ roots: [process] });
  if (tree.verdict === "unknown") return tree.detail;
  const borrower = tree.members.find(({ identity }) => {
    const theirs = identity.pid === process.pid ? undefined : probe.terminal(identity);
    return theirs?.isInput && theirs.device === terminal.device;
  });
  if (borrower) return `it has given its terminal to ${borrower.name}`;

  // What a headless agent leaves unread goes to the shell once it exits.
  const settings = await readTerminalSettings(terminal.path, { env });
  if (settings.verdict === "unknown") return settings.detail;
  return settings.canonical ? "it is not reading keys" : undefined;
}

/** Throws unless the agent is in the foreground of the terminal that `root` has, and reads its keys. */
export async function requireForeground(
  parts: Parts<"probe" | "env">,
  { id, binding, root }: { id: string; binding: Binding; root: Identity | null },
  part: number,
): Promise<void> {
  const why = await whyNotReading(parts, binding, root);
  const result = part === 0 ? "Nothing was sent" : "Only the start of the input was sent";
  if (why) throw new MonitorError("NOT_IN_FOREGROUND", `${result} to the agent of session ${id}: ${why}.`);
}
