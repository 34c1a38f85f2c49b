import type { Monitor } from "@lifesign/monitor";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { createMcpServer, type McpOptions } from "./server.js";

/** Serves on standard input and output until the client hangs up or `signal` aborts. */
export async function serveOverStdio(
  monitor: Monitor,
  { signal, onError, ...options }: McpOptions & { signal?: AbortSignal; onError?: (error: Error) => void } = {},
): Promise<void> {
  if (signal?.aborted) return;
  const transport = new StdioServerTransport();
  const connection = serveStdio(() => createMcpServer(monitor, options), { transport, onerror: onError });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    signal?.addEventListener("abort", () => resolve(), { once: true });
  });
  await connection.close();
}
