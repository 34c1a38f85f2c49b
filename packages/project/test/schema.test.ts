import { readFileSync, writeFileSync } from "node:fs";
import { runReadmeExample } from "@lifesign/testkit";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { fileSchema, serviceSchema } from "../src/read/schema.js";
import { setUp } from "./fixtures.js";

const at = (path) => new URL(path, import.meta.url);
const manual = readFileSync(at("../../../docs/project-file.md"), "utf8");

test("lifesign.schema.json is current (UPDATE_SCHEMA=1 writes it)", () => {
  const made = z.toJSONSchema(fileSchema, { io: "input", target: "draft-7" });
  if (process.env.UPDATE_SCHEMA) writeFileSync(at("../lifesign.schema.json"), `${JSON.stringify(made, null, 2)}\n`);
  expect(JSON.parse(readFileSync(at("../lifesign.schema.json"), "utf8"))).toEqual(made);
});

test("the manual has every setting, and its example can be read", async () => {
  expect(Object.keys(serviceSchema.shape).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
  const { read } = setUp({ "lifesign.toml": /^```toml\n(.*?)^```/ms.exec(manual)[1] });
  expect((await read()).services.map(({ name }) => name)).toEqual(["redis", "migrate", "web", "worker"]);
});

test("the README's example prints what it promises", async () => {
  const { printed, promised } = await runReadmeExample(at("../README.md"), ["@lifesign/monitor"]);
  expect(printed).toBe(promised);
});
