import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { mailApi, mockNetwork, walletApi } from "./index.ts";

test("fetch reaches the services, also one that is added later", async () => {
  const [wallet, mail] = [walletApi(), mailApi()];
  using network = mockNetwork(wallet);
  network.use(mail);
  expect(await (await fetch("https://wallet.test/cards/visa")).json()).toMatchObject({ id: "visa" });
  await fetch("https://mail.test/messages", { method: "POST", body: '{"to":"bob@ok.test","text":"Hi"}' });
  expect(mail.state.sent).toHaveLength(1);
});

test.each(["/", "/data.json", "/page.html"])(
  "a request for %s that nothing answers fails, and so does close",
  async (path) => {
    let arrived = 0;
    await using server = createServer((_, response) => response.end(String(++arrived)));
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const network = mockNetwork();

    await expect(fetch(origin + path)).rejects.toThrow();
    expect(arrived).toBe(0);
    network.allow(origin);
    expect(await (await fetch(origin + path)).text()).toBe("1");
    expect(network.unhandled).toEqual([`GET ${origin}${path}`]);
    expect(network.close).toThrow(`GET ${origin}${path}`);
  },
);
