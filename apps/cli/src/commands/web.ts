import { localClient, writeSignInPage } from "@lifesign/control";
import { hasBrowser, openInBrowser } from "../browser.js";
import { command, jsonOption } from "../command.js";
import { requireDaemon } from "../daemon.js";
import { printJson, printLines, tell } from "../output.js";

async function signInBrowser(allowInput?: boolean): Promise<void> {
  const page = await writeSignInPage({ allowInput });
  try {
    await openInBrowser(page, process.env);
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    tell(`Cannot open a browser (${error.message}). Open the address yourself.`);
  }
}

export const web = () =>
  command("web", "open the dashboard in a browser, signed in; starts the daemon", ["web", "web --no-open"])
    .option("--no-open", "only print the address")
    .option("--allow-input", "let that browser type into jobs and agents, until the daemon restarts")
    .addOption(jsonOption())
    .action(async ({ open, allowInput, json }: { open: boolean; allowInput?: boolean; json?: boolean }) => {
      tell(...(await requireDaemon()).problems);
      const opens = open && hasBrowser(process.env);
      if (opens) await signInBrowser(allowInput);
      // A code of its own, for when the browser that opened is not the one wanted.
      const link = await localClient().createSignInCode({ allowInput });
      if (json) return printJson(link);
      tell(`${opens ? "If no browser opens, use" : "Open"} this address. It signs in once, within two minutes.`);
      await printLines([link.url]);
    });
