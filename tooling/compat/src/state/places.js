// What a kept state folder names outside itself. `unpack` points a copy elsewhere, so that no test goes there.

/** The made-up user's home. */
export const USER = "/srv/user";
export const NOMAD_PORT = 14646;
export const NOMAD_ADDRESS = `http://127.0.0.1:${NOMAD_PORT}`;

/** @param {string} user */
export const hermesStoreOf = (user) => `${user}/.hermes/state.db`;
