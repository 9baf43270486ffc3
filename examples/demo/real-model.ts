import type { ModelChoice } from "../agents/chat.ts";

const HOSTS = { openai: "https://api.openai.com/v1", anthropic: "https://api.anthropic.com" };

/** Reads `--model PROVIDER:NAME`, and the key and address that the provider's own client would use. */
export function realModel(flag: string, env: NodeJS.ProcessEnv): ModelChoice {
  const [, typed = "", name] = /^\s*(\w+)\s*[:/]\s*(\S+)\s*$/.exec(flag) ?? [];
  const provider = typed.toLowerCase();
  if (!name || (provider !== "openai" && provider !== "anthropic")) {
    throw new Error("--model takes openai:NAME or anthropic:NAME, such as openai:gpt-5.");
  }
  const prefix = provider.toUpperCase();
  const apiKey = env[`${prefix}_API_KEY`]?.trim();
  if (!apiKey) throw new Error(`Set ${prefix}_API_KEY to use ${name}.`);
  const url = (env[`${prefix}_BASE_URL`]?.trim() || HOSTS[provider]).replace(/\/$/, "");
  // Anthropic's address is written without its version.
  const baseURL = provider === "anthropic" && !url.endsWith("/v1") ? `${url}/v1` : url;
  return { provider, name, apiKey, baseURL };
}
