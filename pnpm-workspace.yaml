packages:
  - packages/*
  - examples
  - bench

# Both come with their binaries, so a plain `pnpm install` need not run their scripts.
allowBuilds:
  esbuild: false
  koffi: false

skills:
  dirs: []

catalog:
  "@ai-sdk/anthropic": ^4.0.129
  "@ai-sdk/mcp": ^2.0.108
  "@ai-sdk/openai": ^4.0.145
  "@langchain/anthropic": ^1.6.6
  "@langchain/core": ^1.5.1
  "@langchain/langgraph": ^1.7.5
  "@langchain/mcp-adapters": ^2.0.3
  "@langchain/openai": ^1.8.5
  "@modelcontextprotocol/sdk": ^1.32.3
  ai: ^7.1.21
  deepagents: ^1.18.0
  langchain: ^1.6.7
  msw: ^3.0.13
  zod: ^4.6.7
