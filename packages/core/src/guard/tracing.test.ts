import { trace } from "@opentelemetry/api";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { expect, test } from "vitest";
import { byName, createGuard, memoryStore } from "../index.ts";

test("each decision is a span once OpenTelemetry is set up, and a store's failure is an error", async () => {
  const exporter = new InMemorySpanExporter();
  const guard = createGuard({ apps: [], store: memoryStore(), tools: { deploy: byName } });
  const deploy = () =>
    guard
      .thread("ann", "t")
      .run("deploy", { key: "hunter2" }, () => "ran")
      .catch(String);
  await deploy();
  trace.setGlobalTracerProvider(
    new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
  );
  await deploy();
  await guard.grant("ann", "use Tool:Name(deploy)");
  expect(await deploy()).toBe("ran");
  await guard.close();
  await deploy();

  await expect.poll(() => exporter.getFinishedSpans()).toHaveLength(3);
  const spans = exporter
    .getFinishedSpans()
    .map(({ name, attributes, status }) => ({ name, attributes, status }));
  expect(spans).toMatchObject([
    {
      name: "ac4a.admit",
      attributes: { "gen_ai.tool.name": "deploy", "ac4a.allowed": false, "ac4a.code": "not-granted" },
    },
    { attributes: { "ac4a.principal": "ann", "ac4a.thread": "t", "ac4a.allowed": true } },
    { status: { code: 2 } },
  ]);
  expect(JSON.stringify(spans)).not.toContain("hunter2");
});
