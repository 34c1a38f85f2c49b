import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { CLI, isAlive, World } from "@lifesign/testkit";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";

async function connect(world, flags, options?) {
  const client = new Client({ name: "test", version: "1" }, options);
  const args = [CLI, "mcp", ...flags];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: world.env, cwd: world.folder }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call };
}

test("the SDK's client drives `lifesign mcp` in both eras of the protocol, and jobs outlive the server", async () => {
  const world = new World();
  const first = await connect(world, ["--owner", "bot"]);
  const manual = readFileSync(new URL("../../../docs/mcp.md", import.meta.url), "utf8");
  const { tools } = await first.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(
    [...manual.matchAll(/^\| `([a-z]+)` +\|.*\|.*\|$/gm)].map(([, name]) => name),
  );
  expect(tools[0].inputSchema).toMatchObject({
    required: ["command"],
    properties: {
      readyPort: { type: "integer", maximum: 65_535 },
      grace: { type: "string", description: expect.any(String) },
    },
  });
  await first.call("run", { name: "web", command: "pwd; exec sleep 600" });
  expect(await first.call("wait", { refs: ["web"], pattern: "/" })).toMatchObject({ verdict: "met" });
  expect(await first.call("logs", { ref: "web" })).toMatchObject({ text: `${world.folder}\n` });
  await first.client.close();

  const second = await connect(world, ["--stop-any"], { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const { session } = await second.call("show", { ref: "web" });
  expect(session).toMatchObject({ state: "running", owner: "bot", own: false });
  expect(await second.call("stop", { ref: "web" })).toMatchObject({ verdict: "stopped" });
  expect(isAlive(session.pid)).toBe(false);
});

test("the server exits when its client hangs up, even in the middle of a wait", async () => {
  const world = new World();
  const id = await world.run("exec sleep 600");
  const server = world.spawn(["mcp"]);
  const ask = (id, method, params?) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  ask(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } });
  await once(server.stdout, "data");
  ask(2, "tools/call", { name: "wait", arguments: { refs: [id], timeout: "1h" } });
  ask(3, "ping");
  await once(server.stdout, "data");
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("setup --mcp registers a command that serves, and setup --remove takes it out", async () => {
  const world = new World();
  const [{ file }] = (await world.json("setup", "claude", "--mcp")).agents;
  const { command, args } = JSON.parse(readFileSync(file, "utf8")).mcpServers.lifesign;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: world.env, cwd: world.folder }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  expect(tools.filter(({ outputSchema }) => outputSchema?.type !== "object")).toEqual([]);
  // The client now checks each reply against its schema, failures too.
  const { structuredContent } = await client.callTool({ name: "show", arguments: { ref: "nobody" } });
  expect(structuredContent).toMatchObject({ error: { code: "SESSION_NOT_FOUND" } });
  await world.ok("setup", "claude", "--remove");
  expect(existsSync(file)).toBe(false);
});
