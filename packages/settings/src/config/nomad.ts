import { isAbsolute } from "node:path";
import * as z from "zod/mini";
import { table } from "../schemas/values.js";

const ADDRESS = 'must be a URL such as "https://nomad.example:4646"';
const NAMESPACE = "must be the name of one namespace";
const TOKEN = "must be a token in quotes";

const text = z.optional(z.string("must be text in quotes").check(z.minLength(1, "cannot be empty")));
/** The daemon and each command have a folder of their own. */
const path = z.optional(z.string("must be a path in quotes").check(z.refine(isAbsolute, "must be an absolute path")));

/** The cluster for `on: "nomad"`. Each key stands for one of the variables that Nomad's own command reads. */
export const nomadSchema = table({
  address: z
    .string(ADDRESS)
    .check(z.refine((address) => /^(https?:\/\/|unix:\/)/i.test(address) && URL.canParse(address), ADDRESS)),
  namespace: z.optional(z.string(NAMESPACE).check(z.regex(/^[a-z0-9-]{1,128}$/i, NAMESPACE))),
  region: text,
  token: z.optional(z.string(TOKEN).check(z.regex(/^[!-~]+$/, TOKEN))),
  httpAuth: text,
  caCert: path,
  caPath: path,
  clientCert: path,
  clientKey: path,
  tlsServerName: text,
  skipVerify: z.optional(z.boolean("must be true or false")),
});
