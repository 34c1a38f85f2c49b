import { serveOverStdio } from "@lifesign/mcp";
import { command, ownerOption } from "../command.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { stdout } from "../stdio.js";

export const mcp = () =>
  command("mcp", "serve MCP on standard input and output, so that an agent can run jobs", ["mcp", "mcp --stop-any"])
    .addOption(ownerOption("who its jobs belong to (default: the agent session that starts it)"))
    .option("--stop-any", "let the agent stop and restart any job, not only its own")
    .action(async (flags: { owner?: string; stopAny?: boolean }) => {
      if (process.stdin.isTTY)
        tell("Waiting for an MCP client on standard input. An agent's settings should start this.");
      stdout(); // The server writes to it, and a client that has gone must end this quietly.
      const onError = ({ message }: Error) => tell(message);
      await withMonitor(
        (monitor) => untilInterrupted((signal) => serveOverStdio(monitor, { ...flags, signal, onError })),
        { clusterFromSettings: true },
      );
    });
