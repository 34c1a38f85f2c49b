import { escape as encodePercents } from "node:querystring";
import { toJson } from "../notification.js";
import { oneLine } from "../text.js";
import { post } from "../transport/http.js";
import type { Channel } from "./channel.js";

export const webhook: Channel<"webhook"> = {
  send({ url, headers }, notification, { signal }) {
    const key = encodePercents(oneLine(notification.id));
    return post({ url, json: toJson(notification), headers: { "idempotency-key": key, ...headers } }, signal);
  },
};
