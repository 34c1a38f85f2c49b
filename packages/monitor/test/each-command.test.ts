import { expect, test } from "vitest";
import { shellLineForItems } from "../src/operations/each-command.js";

test("an item is never put where the shell would run it", () => {
  expect(shellLineForItems("echo start\n")).toBe('echo start "$1"');
  for (const line of ["echo start;", "make &&\n", "cat list |", "work &"])
    expect(() => shellLineForItems(line)).toThrow(/operator/);
});
