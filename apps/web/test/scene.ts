import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, StandInAgent, type World } from "@lifesign/testkit";

const SERVER_LOG = String.raw`
printf '\n  \033[1;32mstorefront\033[0m ready in \033[1m412 ms\033[0m\n  \033[32m➜\033[0m  Local: \033[36mhttp://localhost:5173/\033[0m\n\n'
for n in 1 2 3 4 5 6 7; do
  printf '\033[36mGET\033[0m  /products?page=%s \033[32m200\033[0m \033[2m%s ms\033[0m\n' $n $((n * 7 + 11))
  printf '\033[35mPOST\033[0m /cart/items \033[32m201\033[0m \033[2m%s ms\033[0m\n' $((n * 5 + 30))
  printf '\033[34mhmr\033[0m  update src/checkout/step-%s.tsx\n' $n
done
printf '\033[33mwarn\033[0m slow query: SELECT * FROM orders WHERE customer_id = ? (1.2 s)\n' >&2
printf '\033[35mPOST\033[0m /checkout \033[1;31m500\033[0m Error: the payment service timed out\n    at charge (src/checkout/pay.ts:41:11)\n' >&2
printf '\033[36mGET\033[0m  /cart \033[32m200\033[0m \033[2m9 ms\033[0m\n'; exec sleep 600`;

/** Stand-ins for the tools that the scene's jobs name. */
const TOOLS = { npm: SERVER_LOG, vitest: "exec sleep 600", pytest: "exit 1", make: "true", docker: "exec sleep 600" };

/** A working day's sessions, as real processes. Gives how many minutes old each should look, by id. */
export async function setScene(world: World) {
  const bin = join(world.folder, "bin");
  mkdirSync(bin);
  for (const [name, script] of Object.entries(TOOLS))
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  world.env.PATH = `${bin}:${world.env.PATH}`;
  const [shop, billing] = ["storefront", "billing-api"].map((name) => join(world.folder, name));
  for (const project of [shop, billing]) mkdirSync(join(project, ".git"), { recursive: true });

  const minutes: Record<string, number> = {};
  const job = async (age: number, cwd: string, name: string, line: string, ...flags: string[]) => {
    const id = (await world.ok("run", "--name", name, "--cwd", cwd, ...flags, "--", ...line.split(" "))).trim();
    minutes[id] = age;
    return id;
  };
  const agent = async (age: number, cwd: string, prompt: string, last?: string) => {
    const standIn = new StandInAgent(world).start();
    await standIn.fire("UserPromptSubmit", { cwd, prompt });
    const id = String((await world.json("show", standIn.conversationId)).id);
    if (last) await standIn.fire(last, { cwd, tool_name: "Bash" });
    minutes[id] = age;
    return { id, pid: await standIn.pid() };
  };

  const server = await job(192, shop, "dev-server", "npm run dev");
  await job(41, shop, "build", "make release");
  await job(304, billing, "database", "docker compose up postgres");
  await job(17, billing, "tests", "pytest tests/invoices -x");
  const waiting = await agent(
    3.2,
    billing,
    "Move the invoices table to the new schema, and backfill it",
    "PermissionRequest",
  );
  await agent(0.7, shop, "Find out why the cart total is off by one cent", "Stop");
  const working = await agent(12, shop, "Split the checkout form into steps, with tests");
  await job(9, shop, "unit-tests", "vitest --watch src/checkout", "--owner", working.id);
  await job(11, shop, "typecheck", "make typecheck", "--owner", working.id);
  const lost = await agent(55, billing, "Add retries to the webhook sender");
  await killProcess(lost.pid);
  return { minutes, server, waiting: waiting.id, lost: lost.id };
}
