import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** @import { Lifesign } from "./installed.js" */

/** @param {unknown} value */
const asFile = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** The document that a real daemon serves, less its version, which each release changes. @param {Lifesign} lifesign */
export async function openApiReport(lifesign) {
  lifesign.run("daemon", "start");
  try {
    const { port, token } = JSON.parse(readFileSync(join(lifesign.home, "daemon", "discovery.json"), "utf8"));
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`http://127.0.0.1:${port}/v1/openapi.json`, { headers });
    if (!response.ok) throw new Error(`The daemon answered ${response.status} for its OpenAPI document.`);
    const document = JSON.parse(await response.text());
    return asFile({ ...document, info: { ...document.info, version: "any" } });
  } finally {
    lifesign.run("daemon", "stop");
  }
}

/** The tools that a real MCP server lists. @param {Lifesign} lifesign */
export async function mcpReport(lifesign) {
  const server = lifesign.spawn("mcp");
  const closed = once(server, "close");
  /** @param {object} message */
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "reports", version: "1" } };
  try {
    send({ id: "hello", method: "initialize", params });
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === "tools") return asFile(result.tools);
      if (id !== "hello") continue;
      send({ method: "notifications/initialized" });
      send({ id: "tools", method: "tools/list" });
    }
    throw new Error("The MCP server ended before it listed its tools.");
  } finally {
    server.stdin.end();
    await closed;
  }
}
