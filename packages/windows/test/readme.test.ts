import { runReadmeExample } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("the README's example prints what it promises", async () => {
  const { printed, promised } = await runReadmeExample(new URL("../README.md", import.meta.url));
  expect(printed).toBe(promised);
});
