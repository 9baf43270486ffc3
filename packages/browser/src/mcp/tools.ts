import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

// A selector would let the agent test guesses against hidden text.
const ref = z
  .string()
  .trim()
  .regex(/^(f\d+)?e\d+$/, 'Expected a ref from the snapshot, such as "e5"')
  .describe('A ref from the snapshot, such as "e5"');

function withScheme(text: string): string {
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(text)) return text;
  return `${/^(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/i.test(text) ? "http" : "https"}://${text}`;
}

const url = z
  .string()
  .trim()
  .transform(withScheme)
  .pipe(z.url({ protocol: /^https?$/, error: "Expected an http or https URL" }));

const dialog = {
  acceptDialog: z.boolean().optional().describe("Accept a dialog that this opens, such as a confirmation"),
  promptText: z.string().optional().describe("The answer to a prompt dialog"),
};

const field = z.object({
  target: ref,
  name: z.string().describe("The field's label"),
  type: z.enum(["textbox", "checkbox", "radio", "combobox", "slider"]),
  value: z.string().describe("The text, the option's label, or true or false"),
});

function tool<Shape extends z.ZodRawShape>(description: string, shape: Shape) {
  return { description, input: z.object(shape) };
}

/** The tools that an agent gets, and all of their arguments that reach Playwright MCP. */
export const TOOLS = {
  browser_navigate: tool("Open a URL in the current tab", { url, ...dialog }),
  browser_navigate_back: tool("Go back to the previous page", dialog),
  browser_snapshot: tool("Read the current page as an accessibility snapshot", {}),
  browser_take_screenshot: tool("Take a screenshot of the current page", {
    fullPage: z.boolean().optional(),
  }),
  browser_click: tool("Click an element. Clicking one marked [Disabled: …] asks for its permission.", {
    target: ref,
    doubleClick: z.boolean().optional(),
    button: z.enum(["left", "right", "middle"]).optional(),
    ...dialog,
  }),
  browser_hover: tool("Move the pointer over an element", { target: ref }),
  browser_drag: tool("Drag one element onto another", { startTarget: ref, endTarget: ref, ...dialog }),
  browser_type: tool("Type text into a field", {
    target: ref,
    text: z.string(),
    submit: z.boolean().optional().describe("Press Enter afterwards"),
    slowly: z.boolean().optional().describe("Type one key at a time"),
    ...dialog,
  }),
  browser_fill_form: tool("Fill several fields", { fields: z.array(field) }),
  browser_select_option: tool("Choose from a list", { target: ref, values: z.array(z.string()), ...dialog }),
  browser_press_key: tool("Press a key, such as Enter, Tab or ArrowDown", { key: z.string(), ...dialog }),
  browser_file_upload: tool("Give files to the file chooser that a click has opened", {
    paths: z.array(z.string()).min(1).max(20).describe("Absolute paths"),
  }),
  browser_wait_for: tool("Wait, then read the page", { time: z.number().min(0).max(30).describe("Seconds") }),
  browser_tabs: tool("List, open, close or select a tab", {
    action: z.enum(["list", "new", "close", "select"]),
    index: z.int().min(0).optional().describe("For close and select. By default the current tab."),
    url: url.optional().describe("For new"),
  }),
  browser_ask_permission: tool("Ask to see what a [Hidden: …] marker stands for", {
    permission: z.string().describe("A permission, as the marker gives it"),
  }),
};

export type ToolName = keyof typeof TOOLS;

export type ToolCall = {
  [Name in ToolName]: { name: Name; args: z.output<(typeof TOOLS)[Name]["input"]> };
}[ToolName];

export function listTools(hasUploads: boolean): Tool[] {
  const tools = Object.entries(TOOLS).filter(([name]) => hasUploads || name !== "browser_file_upload");
  return tools.map(([name, { description, input }]) => ({
    name,
    description,
    inputSchema: z.toJSONSchema(input, { io: "input", target: "draft-7" }) as Tool["inputSchema"],
  }));
}
