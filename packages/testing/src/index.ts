export { type AdapterCheck, adapterSuite } from "./adapter-suite/adapter-suite.ts";
export type {
  Ability,
  AdapterCall,
  AdapterDriver,
  AdapterSetup,
  AdapterTurn,
} from "./adapter-suite/driver.ts";
export { type CalendarEvent, calendarApi } from "./apis/calendar.ts";
export { type Booking, type Flight, flightsApi } from "./apis/flights.ts";
export { mailApi, type ReceivedMail, type SentMail } from "./apis/mail.ts";
export {
  HttpError,
  type MockApi,
  type MockRoutes,
  mockApi,
  type RecordedRequest,
  type RouteInput,
} from "./apis/mock-api.ts";
export { type Game, ticTacToeApi } from "./apis/tic-tac-toe.ts";
export { type Card, walletApi } from "./apis/wallet.ts";
export { type FakeClock, fakeClock } from "./clock.ts";
export {
  type ModelReply,
  type ModelRequest,
  type ScriptedCall,
  type Step,
  type ToolResult,
  toolCall,
} from "./model/script.ts";
export { type ScriptedModel, scriptedModel } from "./model/scripted-model.ts";
export { type MockNetwork, type MockService, mockNetwork, mswHandler } from "./network.ts";
export { type AuditedCall, auditSignature } from "./signature-audit.ts";
