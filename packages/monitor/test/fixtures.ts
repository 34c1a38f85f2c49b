import { createProbe } from "@lifesign/probe";
import { until, World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { openMonitor } from "../src/index.js";

/** A monitor on a scratch home. `open` gives further ones on the same home. */
export function setUp(options = {}) {
  const world = new World();
  const open = (options = {}) => {
    const monitor = openMonitor({ home: world.home, env: world.env, ...options });
    onTestFinished(() => monitor.close());
    return monitor;
  };
  const monitor = open(options);
  const start = (script, options = {}, through = monitor) =>
    through.run({ command: ["sh", "-c", script], cwd: world.folder, env: world.env, ...options });
  const finish = async (script, options = {}) => monitor.wait((await start(script, options)).id);
  const printed = async (ref) => {
    let text = "";
    for await (const { bytes } of (await monitor.log(ref)).read()) text += Buffer.from(bytes);
    return text;
  };
  return {
    ...{ world, monitor, open, start, finish, printed },
    prints: (ref, text) => until(`${ref} to print ${text}`, async () => (await printed(ref)).includes(text)),
    reaches: (ref, state) => until(`${ref} to be ${state}`, async () => (await monitor.show(ref)).state === state),
    listed: async (filter?) => (await monitor.list(filter)).sessions.map(({ name }) => name),
  };
}

export const FOREVER = "exec sleep 600";

/** The real probe, except that it cannot tell whether any process lives. */
export function blindProbe() {
  const unknown = { verdict: "unknown", cause: "hidden", detail: "it is hidden" };
  const blind = { check: () => unknown, checkAll: (all) => all.map(() => unknown), signal: () => unknown };
  return new Proxy(createProbe(), {
    get: (probe, key) => blind[key] ?? (typeof probe[key] === "function" ? probe[key].bind(probe) : probe[key]),
  });
}
