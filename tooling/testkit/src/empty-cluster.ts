import type { ServerResponse } from "node:http";
import { Receiver } from "./receiver.js";
import { World } from "./world.js";

const accept = (response: ServerResponse) => response.end('{"JobModifyIndex":5}');

/** A stand-in for Nomad that lists no jobs, so one that it accepts seems to have been collected at once. */
export async function emptyCluster(onSubmit: (response: ServerResponse) => unknown = accept) {
  const server = await Receiver.start();
  server.answer = (response, { path, json }) => {
    response.setHeader("X-Nomad-Index", 10);
    if (json.Job) return onSubmit(response);
    // Nothing ever changes, so a query that waits for a change gets no answer.
    if (/[?&]index=10\b/.test(path)) return;
    return response.end(path.includes("jwks") ? '{"keys":[{"kid":"a"}]}' : "[]");
  };
  return { server, world: new World({ NOMAD_ADDR: server.url }) };
}
