import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { until } from "./until.js";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  json: Record<string, unknown>;
}

/** A loopback stand-in for a service that takes JSON. It answers 200 unless a test sets `answer`. */
export class Receiver {
  readonly requests: Received[] = [];
  url = "";
  answer: (response: ServerResponse, request: Received) => unknown = (response) => response.end("ok");

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    const server = createServer((request, response) => {
      const chunks: Buffer[] = [];
      request.on("data", (chunk) => chunks.push(chunk));
      request.on("end", () => {
        const body = Buffer.concat(chunks).toString();
        const received = { path: request.url ?? "", headers: request.headers, body, json: JSON.parse(body || "{}") };
        receiver.requests.push(received);
        receiver.answer(response, received);
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return receiver;
  }

  /** Waits for at least this many requests, and gives the JSON of all so far. */
  async received(count: number): Promise<Record<string, unknown>[]> {
    await until(`${count} requests`, () => this.requests.length >= count);
    return this.requests.map(({ json }) => json);
  }
}
