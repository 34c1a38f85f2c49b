import { expect, test } from "vitest";
import { serving } from "./fixtures.js";

test("a body with very many wrong items, or a NUL in any text, is refused with its place, and starts nothing", async () => {
  const { client, job } = await serving();
  const numbers = (count) => Array(count).fill(1);
  const cases = [
    [{ command: numbers(1_300_000) }, "more than 500000 values"],
    [{ command: numbers(400_000) }, "command.0:"],
    [{ command: [...Array(2500).fill("a"), ...numbers(400_000)] }, "command.2500:"],
    [{ env: Object.fromEntries(numbers(200_000).map((one, index) => [`V${index}`, one])) }, "env.V0:"],
    [{ ready: { cmd: "true\0" } }, "ready.cmd cannot hold a NUL"],
    [{ name: "a\0b" }, "name cannot hold a NUL"],
    [{ tags: { "a\0": "b" } }, "tags cannot hold a NUL"],
    [{ after: ["a\0"] }, "after.0 cannot hold a NUL"],
    [{ command: ["echo", "\0"] }, "NUL"],
  ];
  for (const [fields, said] of cases) {
    const refusal = { status: 400, message: expect.stringContaining(said) };
    await expect(client.run(job("true", fields))).rejects.toMatchObject(refusal);
  }
  expect((await client.list()).sessions).toEqual([]);

  const long = await client.run(job("true", { command: ["true", ...Array(2500).fill("a")] }));
  expect(long.command).toHaveLength(2501);
});
