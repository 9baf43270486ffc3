import { createGuard, type GuardOptions, memoryStore } from "@ac4a/core";
import { stage, type Variant } from "../../agents/test/stage.ts";
import { Shop, shopApi, signatures, tools } from "./shop.ts";

type Options = Partial<Omit<GuardOptions, "tools">>;

export function shopGuard(options: Options = {}) {
  return createGuard({ apps: [Shop], store: memoryStore(), tools: signatures, ...options });
}

/** Ann's chat with the shop's agent. */
export function shopChat<Input>(variant: Variant<Input>, options: Options = {}) {
  const shop = shopApi();
  return { shop, refunds: shop.state.refunds, ...stage(variant, shopGuard(options), tools, [shop]) };
}
