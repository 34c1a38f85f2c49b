import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, StandInAgent, type World } from "@lifesign/testkit";

const LISTEN = `exec '${process.execPath}' -e 'require("net").createServer().listen(0, "127.0.0.1")'`;
const SERVER_LOG = String.raw`
printf '\n  \033[1;32mstorefront\033[0m ready in \033[1m412 ms\033[0m\n  \033[32m➜\033[0m  Local: \033[36mhttp://localhost:5173/\033[0m\n\n'
for n in 1 2 3 4 5 6 7; do
  printf '\033[36mGET\033[0m  /products?page=%s \033[32m200\033[0m \033[2m%s ms\033[0m\n' $n $((n * 7 + 11))
  printf '\033[35mPOST\033[0m /cart/items \033[32m201\033[0m \033[2m%s ms\033[0m\n' $((n * 5 + 30))
  printf '\033[34mhmr\033[0m  update src/checkout/step-%s.tsx\n' $n
done
printf '\033[33mwarn\033[0m slow query: SELECT * FROM orders WHERE customer_id = ? (1.2 s)\n' >&2
printf '\033[35mPOST\033[0m /checkout \033[1;31m500\033[0m Error: the payment service timed out\n    at charge (src/checkout/pay.ts:41:11)\n' >&2
printf '\033[36mGET\033[0m  /cart \033[32m200\033[0m \033[2m9 ms\033[0m\n'; ${LISTEN}`;

/** Stand-ins for the tools that the scene's jobs name. */
const TOOLS = {
  npm: SERVER_LOG,
  vitest: "exec sleep 600",
  pytest: "exit 1",
  make: "true",
  docker: LISTEN,
  celery: 'echo >> "$0.runs"; [ $(wc -l < "$0.runs") -gt 2 ] && exec sleep 600; exit 1',
  pg_dump: 'echo >> "$0.runs"; [ $(wc -l < "$0.runs") -ne 2 ]',
  ffmpeg: "case $2 in 04*) exit 1;; 0[1-6]*) ;; *) exec sleep 600;; esac",
};

/** Draws an agent's request on its terminal, and then runs the agent. */
const DIALOG = String.raw`printf '> Move the invoices table to the new schema\n\nThe migration is written, and its dry run passes.\n\n'
printf 'Bash command\n  alembic upgrade head\n\nDo you want to proceed?\n> 1. Yes\n  2. No\n'; exec "$0" "$@"`;

/** Two repositories, and a second work tree of the first. */
function makeProjects(world: World) {
  const [shop, billing, checkout] = ["storefront", "billing-api", "storefront-checkout"].map((name) =>
    join(world.folder, name),
  );
  const git = (cwd: string, line: string) =>
    execFileSync("git", line.split(" "), { cwd, env: world.env, stdio: "pipe" });
  for (const folder of [shop, billing]) {
    mkdirSync(folder);
    git(folder, "init -b main");
  }
  git(shop, "-c user.name=dev -c user.email=dev@example.com commit --allow-empty -m start");
  git(shop, "worktree add -b checkout-steps ../storefront-checkout");
  return { shop, billing, checkout };
}

/** A working day's sessions, as real processes. Gives how many minutes old each should look, by id. */
export async function setScene(world: World) {
  const bin = join(world.folder, "bin");
  mkdirSync(bin);
  for (const [name, script] of Object.entries(TOOLS))
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  world.env.PATH = `${bin}:${world.env.PATH}`;
  const { shop, billing, checkout } = makeProjects(world);

  const minutes: Record<string, number> = {};
  const job = async (age: number, cwd: string, name: string, line: string, ...flags: string[]) => {
    const id = (await world.ok("run", "--name", name, "--cwd", cwd, ...flags, "--", ...line.split(" "))).trim();
    minutes[id] = age;
    return id;
  };
  const agent = async (age: number, cwd: string, title: string, prompt: string, last?: [string, object]) => {
    const standIn = new StandInAgent(world);
    // An agent can be answered from the page only if lifesign can reach its terminal.
    if (last?.[0] === "PermissionRequest")
      await world.ok("run", "--tty", "--cwd", cwd, "--", "sh", "-c", DIALOG, ...standIn.argv);
    else standIn.start();
    const usage = {
      input_tokens: 900 * prompt.length,
      output_tokens: 700 * title.length,
      cache_read_input_tokens: 9e5,
    };
    standIn.addToTranscript({ type: "assistant", message: { id: `msg_${age}`, model: "claude-opus-4-5", usage } });
    standIn.addToTranscript({ type: "custom-title", customTitle: title });
    await standIn.fire("UserPromptSubmit", { cwd, prompt });
    const id = String((await world.json("show", standIn.conversationId)).id);
    if (last) await standIn.fire(last[0], { cwd, ...last[1] });
    minutes[id] = age;
    return { id, pid: await standIn.pid() };
  };

  const server = await job(192, shop, "dev-server", "npm run dev");
  await job(41, shop, "build", "make release");
  await job(304, billing, "database", "docker compose up postgres");
  await job(17, billing, "tests", "pytest tests/invoices -x");
  await job(0, billing, "invoice-reconciliation-worker", "celery -A billing worker", "--restart", "on-failure");
  await job(0, billing, "backup", "pg_dump billing", "--cron", "30 2 * * *", "--timezone", "UTC");
  for (let run = 0; run < 5; run++) {
    await world.ok("restart", "backup");
    await world.reaches("backup", { state: "queued" });
  }
  await job(88, billing, "mail-catcher", "docker compose up mail");
  await job(64, billing, "load-test", "vitest bench");
  await world.ok("pause", "load-test");
  await world.ok("queue", "videos", "--limit", "2");
  for (let n = 1; n <= 12; n++) {
    const clip = String(n).padStart(2, "0");
    await job(6, shop, `clip-${clip}`, `ffmpeg -i ${clip}.mov ${clip}.webm`, "--queue", "videos");
  }

  const waiting = await agent(3.2, billing, "Invoice migration", "Move the invoices table to the new schema", [
    "PermissionRequest",
    { tool_name: "Bash", tool_input: { command: "alembic upgrade head" } },
  ]);
  for (const step of ["lint", "schema-diff", "dry-run"])
    await job(4, billing, step, `make ${step}`, "--owner", waiting.id);
  await agent(0.7, shop, "Cart rounding", "Find out why the cart total is off by one cent", [
    "Stop",
    { last_assistant_message: "Tax was rounded for each line, and not once for the order. It is fixed, with a test." },
  ]);
  const working = await agent(12, checkout, "Checkout steps", "Split the checkout form into steps, with tests");
  await job(9, checkout, "unit-tests", "vitest --watch src/checkout", "--owner", working.id);
  await job(11, checkout, "typecheck", "make typecheck", "--owner", working.id);
  await job(26, checkout, "preview", "npm run dev");
  const lost = await agent(55, billing, "Webhook retries", "Add retries to the webhook sender");
  await killProcess(lost.pid);
  await world.reaches("clip-08", { state: "running" });
  return { minutes, server, waiting: waiting.id, lost: lost.id };
}
