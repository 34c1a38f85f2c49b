import { once } from "node:events";
import { createServer } from "node:http";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../src/index.js";

test("a silent server is dropped, closed and resumed, even after a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.write('event: heartbeat\nid: 7\ndata: {"problems":[]}\n\n');
  });
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const states = [];
  const ending = new AbortController();
  const onConnection = ({ state }) => {
    states.push(state);
    setImmediate(collectGarbage);
  };
  const client = createClient({ url: `http://127.0.0.1:${server.address().port}` });
  const next = client
    .events({}, { silenceMs: 1_000, signal: ending.signal, onConnection })
    [Symbol.asyncIterator]()
    .next();
  await until("a reconnection", () => states.join().includes("open,dropped,open"));
  expect(requests.at(-1).headers["last-event-id"]).toBe("7");
  ending.abort();
  expect((await next).done).toBe(true);
  await until("every connection to close", () => requests.every(({ socket }) => socket.destroyed));
});
