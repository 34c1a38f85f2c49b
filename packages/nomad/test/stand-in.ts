import { Receiver } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { connectionFrom, openNomad } from "../src/index.js";

export const jobOf = (n, fields = {}) => ({
  ...{ id: n.toString(16).padStart(12, "0"), clusterKeys: ["key"], index: 5, graceMs: 100, maxLogBytes: 2 ** 20 },
  ...fields,
});

export const stubOf = ({ id }, fields = {}) => ({
  ...{ ID: `lifesign-${id}`, Status: "running", Stop: false, CreateIndex: 5 },
  ...fields,
});

export const event = (Type, Details = {}) => ({ Type, Time: 2e15, DisplayMessage: Type, Details });

export const allocationOf = ({ id }, Events = [event("Started")], { State = "running", ...fields } = {}) => ({
  ...{ ID: `alloc-${id}`, JobID: `lifesign-${id}`, NodeName: "one", CreateIndex: 6 },
  ...{ ClientStatus: "running", DesiredStatus: "run", TaskStates: { job: { State, Events } } },
  ...fields,
});

/** Nomad's lists, with paging and blocking, for what a real cluster cannot be made to do. `intercept` comes first. */
export async function standIn(env = {}, options = { lookTimeoutMs: 30_000 }) {
  const server = await Receiver.start();
  const state = { jobs: [], allocations: [], evaluations: [], index: 10, keys: ["key"], intercept: undefined };
  const blocked = [];
  server.answer = (response, request) => {
    const { pathname, searchParams: query } = new URL(request.path, server.url);
    if (state.intercept?.(response, { ...request, pathname, query })) return;
    if (pathname.endsWith("jwks.json"))
      return response.end(JSON.stringify({ keys: state.keys.map((kid) => ({ kid })) }));
    const answer = () => {
      const [, field, pattern] = /^(\w+) matches "(.*)"$/.exec(query.get("filter")) ?? [];
      const items = (state[pathname.slice("/v1/".length)] ?? []).filter((item) => !field || item[field].match(pattern));
      const from = Number(query.get("next_token"));
      const to = from + Number(query.get("per_page") ?? items.length);
      response.writeHead(200, { "X-Nomad-Index": state.index, ...(to < items.length && { "X-Nomad-NextToken": to }) });
      response.end(JSON.stringify(items.slice(from, to)));
    };
    return Number(query.get("index")) >= state.index ? blocked.push(answer) : answer();
  };
  const nomad = openNomad({ connection: connectionFrom({ NOMAD_ADDR: server.url, ...env }), ...options });
  onTestFinished(() => nomad.close());
  const change = (fields) => {
    Object.assign(state, fields, { index: state.index + 1 });
    for (const answer of blocked.splice(0)) answer();
  };
  return { server, state, nomad, blocked, change };
}
