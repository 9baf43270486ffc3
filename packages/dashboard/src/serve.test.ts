import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { serveDashboard } from "./serve.ts";
import { travelGuard } from "./test/travel.ts";

async function start() {
  const server = await serveDashboard(travelGuard());
  onTestFinished(server.close);
  const url = new URL(server.url);
  const token = url.searchParams.get("token");
  const status = (path: string, headers = {}) =>
    new Promise((resolve, reject) => {
      get(url.origin + path, { headers }, (response) => resolve(response.resume().statusCode)).on(
        "error",
        reject,
      );
    });
  return { server, url, token, status, bearer: { authorization: `Bearer ${token}` } };
}

test("everything but the empty page answers 401 without this server's own token", async () => {
  const [{ url, token, status, bearer }, other] = [await start(), await start()];
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
  for (const path of ["/api/grants", "/api/", "/api/a/b", "/x/api/session", "/api/session?token="]) {
    expect(await status(path), path).toBe(401);
    expect(await status(path, { accept: "text/html" }), path).toBe(401);
    expect(await status(path, other.bearer), path).toBe(401);
  }
  expect(await status("/")).toBe(200);
  expect(await status("/api/grants?principal=ann", bearer)).toBe(200);
  expect(await status(`/api/session?token=${token}`)).toBe(200);
});

test("another Host or Origin is refused, even with the token", async () => {
  const { url, status, bearer } = await start();
  expect(await status("/api/session", { ...bearer, host: `localhost.evil.test:${url.port}` })).toBe(403);
  expect(await status("/", { host: "evil.test" })).toBe(403);
  expect(await status("/api/session", { ...bearer, origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await status("/api/session", { ...bearer, origin: url.origin })).toBe(200);
  expect(await status("/api/session", { ...bearer, host: `localhost:${url.port}` })).toBe(200);
});

test("a port that is taken or invalid is named, and closing frees it", async () => {
  const { server, url } = await start();
  const port = Number(url.port);
  await expect(serveDashboard(travelGuard(), { port })).rejects.toThrow(`Port ${port} is in use`);
  await expect(serveDashboard(travelGuard(), { port: 70_000 })).rejects.toThrow("from 0 to 65535");
  await server.close();
  await (await serveDashboard(travelGuard(), { port })).close();
});
