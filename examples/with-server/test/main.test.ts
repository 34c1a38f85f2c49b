import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { freePort, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../main.js", import.meta.url));

const node = (script) => `'${process.execPath}' -e '${script}'`;
const run = ({ folder, env }, ...args) =>
  spawnSync(process.execPath, [MAIN, ...args.map(String)], { cwd: folder, env, encoding: "utf8" });
const outcomes = async (world) => (await world.json("ls")).sessions.map(({ outcome }) => outcome).sort();

test("the test runs once the server listens, and the server is then stopped", async () => {
  const [world, port] = [new World(), await freePort()];
  const server = node(`http.createServer((_, reply) => reply.end("hello")).listen(${port}, "127.0.0.1")`);
  const check = node(`fetch("http://127.0.0.1:${port}").then((reply) => reply.text()).then(console.log)`);
  expect(run(world, port, server, check)).toMatchObject({
    status: 0,
    stdout: "server: ready\n  hello\ntest: succeeded\n",
  });
  expect(await outcomes(world)).toEqual(["stopped", "succeeded"]);
});

test("no test runs if the server dies first", async () => {
  const world = new World();
  expect(run(world, await freePort(), "exit 4", "true")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/ended before it was ready.*code 4/),
  });
  expect(await outcomes(world)).toEqual(["failed"]);
});
