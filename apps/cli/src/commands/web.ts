import { spawn } from "node:child_process";
import { localClient, writeSignInPage } from "@lifesign/control";
import { command, jsonOption } from "../command.js";
import { requireDaemon } from "../daemon.js";
import { printJson, printLines, tell } from "../output.js";

function findOpener({ BROWSER, DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv): string | undefined {
  if (BROWSER) return BROWSER;
  if (process.platform === "darwin") return "open";
  if (process.platform === "win32") return "explorer.exe";
  return DISPLAY || WAYLAND_DISPLAY ? "xdg-open" : undefined;
}

async function openBrowser(opener: string, allowInput?: boolean): Promise<void> {
  const page = await writeSignInPage({ allowInput });
  spawn(opener, [page], { detached: true, stdio: "ignore" })
    .on("error", ({ message }) => tell(`Cannot open a browser (${message}). Open the address yourself.`))
    .unref();
}

export const web = () =>
  command("web", "open the dashboard in a browser, signed in; starts the daemon", ["web", "web --no-open"])
    .option("--no-open", "only print the address")
    .option("--allow-input", "let that browser type into jobs and agents, until the daemon restarts")
    .addOption(jsonOption())
    .action(async ({ open, allowInput, json }: { open: boolean; allowInput?: boolean; json?: boolean }) => {
      tell(...(await requireDaemon()).problems);
      const opener = open && findOpener(process.env);
      if (opener) await openBrowser(opener, allowInput);
      // A code of its own, for when the browser that opened is not the one wanted.
      const link = await localClient().createSignInCode({ allowInput });
      if (json) return printJson(link);
      tell(`${opener ? "If no browser opens, use" : "Open"} this address. It signs in once, within two minutes.`);
      await printLines([link.url]);
    });
