import { needs, runReadmeExample } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("the README's example prints what it promises", async (context) => {
  needs(context, "linux", "cc");
  const { printed, promised } = await runReadmeExample(new URL("../README.md", import.meta.url), [
    "@lifesign/supervisor",
  ]);
  expect(printed).toBe(promised);
});
