// Counting tokens and estimating their cost. It is an entry of its own, so that a hook loads neither SQLite nor prices.
export { type UsageGroup, type UsageLedger, type UsageSelection, withLedger } from "./usage/ledger.js";
export { PRICE_SOURCES, type Price, type PricedCalls, PriceList, type PriceSource } from "./usage/prices.js";
