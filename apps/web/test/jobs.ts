import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient, type RunRequest } from "@lifesign/client";
import { until, type World } from "@lifesign/testkit";

/** Starts jobs through the world's running daemon, which takes far less time than a command does. */
export function jobsIn(world: World) {
  const { port, token } = JSON.parse(readFileSync(join(world.home, "daemon", "discovery.json"), "utf8"));
  const client = createClient({ url: `http://127.0.0.1:${port}`, token });
  const start = async (script: string, options: Partial<RunRequest> = {}) =>
    (await client.run({ command: ["sh", "-c", script], cwd: world.folder, env: world.env, ...options })).id;
  const finish = async (script: string, options?: Partial<RunRequest>) => {
    const id = await start(script, options);
    await until(`${id} to end`, async () => (await client.show(id)).state === "ended");
    return id;
  };
  return { client, start, finish };
}
