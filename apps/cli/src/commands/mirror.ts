import { Argument } from "commander";
import { command, jsonOption } from "../command.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { filled } from "../parse.js";
import { sessionTable } from "../present/sessions.js";
import { count } from "../present/text.js";

const TOOLS = ["hermes", "maestro", "workmux", "hive-mind"];

export const mirror = () =>
  command("mirror", "list the sessions in other tools' stores, read-only, and keep them in `ls`", [
    "mirror",
    "mirror hermes --path ~/work/.hermes",
    "mirror maestro --forget",
  ])
    .addArgument(new Argument("[tool]", "only this tool (default: each one that is found)").choices(TOOLS))
    .option("--path <path>", "the tool's folder or store, if it is not in the usual place", filled)
    .option("--forget", "drop the mirrored sessions from lifesign; the tool's own store is not touched")
    .addOption(jsonOption())
    .action(
      async (tool: string | undefined, { json, ...flags }: { path?: string; forget?: boolean; json?: boolean }) => {
        const report = await withMonitor((monitor) => monitor.mirror({ tool, ...flags }));
        if (json) return printJson(report);
        const { sessions, stores, added, removed, warnings } = report;
        if (flags.forget) return tell(`Forgot ${count(removed, "mirrored session")}.`);
        if (stores.length === 0) return tell(`Found no store of ${TOOLS.join(", ")}. Name a tool, with --path.`);
        if (sessions.length > 0) await printLines(sessionTable(sessions));
        const amount = `${count(sessions.length, "session")} from ${count(stores.length, "store")}`;
        tell(...warnings, `Mirroring ${amount}: ${added} added, ${removed} removed.`);
      },
    );
