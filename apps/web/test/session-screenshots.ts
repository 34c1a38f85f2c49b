// Remakes the picture of a session's page in the docs, and leaves more in node_modules/.screenshots.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { killProcess, StandInAgent } from "@lifesign/testkit";
import { askingAgent } from "./asking-agent.js";
import { test } from "./visit.js";

const at = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const shot = (name: string) => at(`../node_modules/.screenshots/${name}.png`);
const WIDTHS = { wide: { width: 1180, height: 720 }, phone: { width: 390, height: 800 } };

const MIGRATE = String.raw`
printf '\033[1mmigrate\033[0m \033[2m· postgres://localhost/billing\033[0m\n\n'
for name in 0041_add_currency 0042_index_customer 0043_split_address 0044_invoice_lines; do
  printf '  \033[32m✔\033[0m %-24s \033[2m%s ms\033[0m\n' $name $((n += 37))
done
printf '  \033[33m●\033[0m 0045_drop_legacy_totals\n\n'
printf '    \033[31m- invoices.total_cents\033[0m   \033[2m48,112 rows\033[0m\n    \033[31m- invoices.tax_cents\033[0m     \033[2m48,112 rows\033[0m\n'
printf '    \033[32m+ view invoice_totals\033[0m\n\n  \033[30;43m WARN \033[0m This cannot be undone.\n\nDrop 2 columns? [y/N] '; read answer`;

const SERVE = String.raw`
seq -f 'warming cache %g' 2000
for n in 1 2 3 4 5 6 7 8; do
  printf '\033[36mGET\033[0m  /invoices?page=%s \033[32m200\033[0m \033[2m%s ms\033[0m\n' $n $((n * 7 + 11)); sleep 0.3
done
printf '\033[35mPOST\033[0m /checkout \033[1;31m500\033[0m Error: the payment service timed out\n    at charge (src/pay.ts:41:11)\n' >&2
printf '\033[36mGET\033[0m  /cart \033[32m200\033[0m \033[2m9 ms\033[0m\n'; exec sleep 600`;

const tool = (name: string, input: object) => ["assistant", { type: "tool_use", name, input }];
const CONVERSATION = [
  ["user", { type: "text", text: "The cart total is off by one cent for some orders.\nFind out why, and add a test." }],
  ["assistant", { type: "text", text: "I'll start with where the total is added up." }],
  tool("Read", { file_path: "src/cart/total.ts" }),
  tool("Bash", { command: "npm test -- cart" }),
  [
    "assistant",
    {
      type: "text",
      text: "Tax is rounded for each line and then added up, while the payment service rounds once, on the sum. Three lines of 0.335 therefore differ by a cent.\n\nThere are two ways to mend it:\n- round once, as the payment service does\n- send it each line's tax",
    },
  ],
  ["user", { type: "text", text: "Round once." }],
  tool("Edit", { file_path: "src/cart/total.ts" }),
  tool("Bash", { command: "make" }),
];

test("screenshots of a session's page", async ({ world, visit }) => {
  const job = async (name: string, script: string, ...flags: string[]) => {
    writeFileSync(join(world.folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return (await world.ok("run", "--name", name, "--project", "billing", ...flags, "--", `./${name}`)).trim();
  };
  const api = await job("api", SERVE);
  await job("worker", "for n in 1 2 3 4 5 6; do echo sent invoice 10$n; sleep 0.4; done; exit 1");
  const migrate = await job("migrate", MIGRATE, "--tty");
  const agent = await job("cart-total", `exec ${askingAgent(world).line}`, "--tty", "--project", "shop");
  await world.reaches(agent, { activity: "waiting" });
  const timestamp = new Date().toISOString();
  const entries = CONVERSATION.map(([type, block]) =>
    JSON.stringify({ type, timestamp, message: { content: [block] } }),
  );
  writeFileSync(join(world.folder, "transcript.jsonl"), `${entries.join("\n")}\n`);
  const lost = new StandInAgent(world).start();
  await lost.fire("UserPromptSubmit", { prompt: "The cart total is off by one cent for some orders." });
  for (const entry of entries) lost.addToTranscript(JSON.parse(entry));
  await lost.fire("Stop", { last_assistant_message: "The tax is now rounded once, and the new test passes." });
  await killProcess(await lost.pid());

  const { page, link } = await visit("", "--allow-input");
  await page.locator(".row").first().waitFor();
  // The scene lies in a scratch folder, so its answers are given an ordinary home.
  await page.route(/\/v1\/sessions\/\w+$/, async (route) => {
    const text = await (await route.fetch()).text();
    await route.fulfill({ json: JSON.parse(text.replaceAll(world.folder, "/home/dev/src/billing")) });
  });
  const views = {
    log: [`session=${api}&find=timed`, ".current"],
    merged: ["log=billing", "text=/cart"],
    conversation: [`session=${agent}&tab=conversation`, ".said.tool"],
    lost: [`session=${lost.conversationId}`, ".said.tool"],
    terminal: [`session=${migrate}`, ".terminal-keys"],
  };
  for (const [view, [query, ready]] of Object.entries(views)) {
    for (const [width, size] of Object.entries(WIDTHS)) {
      await page.setViewportSize(size);
      await page.goto(`${link.origin}/?${query}`);
      await page.locator(ready).first().waitFor();
      await page.locator(".answer:not(.reply) [aria-disabled=true]").first().waitFor({ state: "detached" });
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: shot(`${view}-${width}-${colorScheme}`) });
      }
    }
  }
  await page.unrouteAll({ behavior: "ignoreErrors" });
  copyFileSync(shot("terminal-wide-light"), at("../../../docs/images/session.png"));
});
