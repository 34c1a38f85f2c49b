import { once } from "node:events";
import { createServer } from "node:net";
import { needs } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createProbe } from "../src/index.js";

test.for([
  ["127.0.0.1", { "127.0.0.1": true, "::ffff:127.0.0.1": true, "127.0.0.2": false, "::1": false }],
  ["0.0.0.0", { "127.0.0.1": true, "127.0.0.2": true, "::1": false }],
  ["::1", { "::1": true, "0:0:0:0:0:0:0:1": true, "127.0.0.1": false }],
])("a listener on %s is reached only at its own addresses", async ([host, expected], context) => {
  needs(context, "linux");
  const server = createServer().listen(0, host);
  onTestFinished(() => void server.close());
  await once(server, "listening").catch(({ code }) => context.skip(`${host} cannot be used here (${code})`));
  const probe = createProbe();
  const reached = (address) => probe.ports([probe.self()], address)[0].includes(server.address().port);
  expect(Object.fromEntries(Object.keys(expected).map((address) => [address, reached(address)]))).toEqual(expected);
});
