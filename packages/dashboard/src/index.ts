export { createDashboard, type DashboardOptions } from "./handler.ts";
export type { Viewer } from "./viewer.ts";
