export { createGateway, type Gateway } from "./gateway.ts";
export type { GatewayOptions, HandlerOptions, McpCaller, McpServerConfig, McpServers } from "./options.ts";
