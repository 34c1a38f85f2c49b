export { createMcpServer, type McpOptions } from "./server.js";
export { serveOverStdio } from "./stdio.js";
