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
