import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { onTestFinished } from "vitest";

const NEVER = "0001-01-01T00:00:00Z";

/** A stand-in for Docker's Engine API on a private socket, for the real client to talk to. */
export async function standInEngine() {
  const socket = join(scratchFolder(), "engine.sock");
  const engine = {
    host: `unix://${socket}`,
    id: "engine-1",
    containers: [],
    stops: [],
    failing: false,
    add,
    exit,
    close,
  };
  let made = 0;

  function add(name, state = {}, Id = createHash("sha256").update(String(made++)).digest("hex")) {
    const StartedAt = new Date().toISOString();
    const State = { Status: "running", Running: true, ExitCode: 0, StartedAt, FinishedAt: NEVER, ...state };
    const container = { Id, Name: `/${name}`, Path: "node", Args: ["app.js"], State, Config: { Env: ["KEY=hush"] } };
    engine.containers.push(container);
    return container;
  }

  function exit({ State }, ExitCode) {
    Object.assign(State, { Status: "exited", Running: false, ExitCode, FinishedAt: new Date().toISOString() });
  }

  function answer(url) {
    if (url.pathname === "/_ping") return [200, "OK"];
    if (engine.failing) return [500, { message: "the engine is restarting" }];
    if (url.pathname.endsWith("/info")) return [200, { ID: engine.id }];
    const [, ref, action] = /\/containers\/(.+)\/(json|stop)$/.exec(decodeURIComponent(url.pathname)) ?? [];
    const container =
      engine.containers.find(({ Name }) => Name === `/${ref}`) ??
      engine.containers.find(({ Id }) => Id.startsWith(ref));
    if (!container) return [404, { message: `No such container: ${ref}` }];
    if (action === "json") return [200, container];
    engine.stops.push({ ref, seconds: url.searchParams.get("t") });
    exit(container, 143);
    return [204, ""];
  }

  const server = createServer((request, response) => {
    const [status, body] = answer(new URL(request.url, "http://engine"));
    response.writeHead(status, { "Api-Version": "1.43", "Content-Type": "application/json" });
    response.end(JSON.stringify(body));
  });
  function close() {
    server.close().closeAllConnections();
  }
  await once(server.listen(socket), "listening");
  onTestFinished(close);
  return engine;
}
