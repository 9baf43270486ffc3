// From the repository's root: node scripts/with-toolchain.mjs node examples/chat/main.ts
import { createGuard, memoryStore } from "@ac4a/core";
import { calendarApi, mockNetwork } from "@ac4a/testing";
import { serve } from "@hono/node-server";
import { permissions } from "../flight-booking/permissions.ts";
import { calendarModel } from "./model.ts";
import { chatApp } from "./server.ts";

const { endpoint, model } = calendarModel();
mockNetwork(endpoint, calendarApi());

// Ann may approve the summer in the chat. September takes an operator, at /permissions.
const askable = ["read Calendar:Year(2026)::Month(June..August)"];
const guard = createGuard({ ...permissions, askable, store: memoryStore() });
await guard.grant("ann", "read Calendar:Year(2026)::Month(June)");

const { fetch } = await chatApp(guard, model);
serve({ fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 0) }, ({ port }) => {
  console.log(`Open http://127.0.0.1:${port}/ and ask what is on in July.`);
});
