import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { ensureDaemon, localClient } from "@lifesign/control";
import { openMonitor } from "@lifesign/monitor";
import { until, World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

export const PACKAGE = fileURLToPath(new URL("../package.json", import.meta.url));
export const GATE = "until [ -e go ]; do sleep 0.05; done";

/** A state folder with no daemon yet. `monitor` is a reader beside it, as the command is. */
export function setUp(env = {}) {
  const world = new World(env);
  const { home } = world;
  const options = { home, env: world.env, daemonPackage: PACKAGE, answerMs: 30_000 };
  const monitor = openMonitor({ home });
  const ending = new AbortController();
  onTestFinished(() => {
    ending.abort();
    monitor.close();
  });
  const client = localClient({ home });
  const job = (script, rest = {}) => ({ command: ["sh", "-c", script], cwd: world.folder, env: world.env, ...rest });
  const file = (name) => join(home, "daemon", name);
  const discovery = () => JSON.parse(readFileSync(file("discovery.json"), "utf8"));

  /** A request with exactly these headers, which fetch would not allow. Resolves with the unread response. */
  const open = (path, { method = "GET", headers = {}, body, token = discovery().token } = {}) =>
    new Promise((resolve, reject) => {
      const all = { ...(token && { Authorization: `Bearer ${token}` }), ...headers };
      const target = { host: "127.0.0.1", port: discovery().port, path, method, headers: all, agent: false };
      const sent = request(target, resolve).on("error", reject);
      onTestFinished(() => void sent.destroy());
      sent.end(body);
    });

  return {
    ...{ world, options, monitor, client, job, file, discovery, open, signal: ending.signal },
    async ask(path, how) {
      const response = await open(path, how);
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    },
    async finish(script, rest) {
      return monitor.wait((await client.run(job(script, rest))).id);
    },
    /** Reads a stream in the background, once it is open. */
    async collect(stream) {
      const seen = { items: [], connections: [], done: false };
      const read = async () => {
        const onConnection = (connection) => seen.connections.push(connection);
        for await (const item of stream({ signal: ending.signal, onConnection })) seen.items.push(...[item].flat());
        seen.done = true;
      };
      void read();
      await until("the stream to open", () => seen.connections.some(({ state }) => state === "open"));
      return seen;
    },
  };
}

export async function serving(env) {
  const scene = setUp(env);
  return { ...scene, daemon: await ensureDaemon(scene.options) };
}
