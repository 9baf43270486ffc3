import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type Call, type Cases, EPERM, entries, NO_LEAK, socketAddress, until } from "./world.ts";

const FAST_OPEN = 0x20000000;

export const NETWORK: Cases = {
  async "blocks and ports bind IPv4, IPv6 and the one written as the other"(world) {
    const grants = [
      "Address(127.1.0.0/16)::Port(1000..2000|53)",
      "Address(::1)::Port(7)",
      "Address(127.0.0.1)::Port(8)",
    ];
    const { spawn } = world.open("", { grants: grants.map((spec) => `connect Net:${spec}`) });
    const { all } = await world.standIn(spawn);
    const allowed = [
      "127.1.2.3 1000",
      "127.1.255.255 2000",
      "::ffff:127.1.0.1 53",
      "::1 7",
      ":: 7",
      "0.0.0.0 8",
    ];
    const refused = [
      "127.1.2.3 999",
      "127.1.2.3 2001",
      "127.2.0.0 53",
      "::ffff:127.2.0.1 53",
      "::1 8",
      "0.0.0.0 7",
    ];
    for (const target of [...allowed, ...refused]) {
      const [at = "", port] = target.split(" ");
      const address = socketAddress(at, Number(port));
      const results = await all([1, 0].map((connects): Call => ["datagram", address, connects]));
      assert.deepEqual([target, results], [target, allowed.includes(target) ? [0, 1] : [EPERM, EPERM]]);
    }
  },

  async "after a secret, nothing leaves by UDP, TCP Fast Open, or a write or sendfile to an old socket"(
    world,
  ) {
    const server = await world.listen();
    const udp = createSocket("udp4").bind(0, "127.0.0.1");
    world.atEnd(() => udp.close());
    await once(udp, "listening");
    const datagrams: string[] = [];
    udp.on("message", (message) => datagrams.push(String(message)));
    const to = socketAddress("127.0.0.1", udp.address().port);
    const { call, all, end } = await world.standIn(world.open(NO_LEAK).spawn);
    const [old, loose, file] = [
      await call("socket", 2, 1, 0),
      await call("socket", 2, 2, 0),
      await call("open", "/w/notes", 0),
    ];
    assert.equal(await call("connect", old, server.address, 16), 0);
    const send = async (letter: string) =>
      all([
        ["sendto", loose, letter, 1, 0, to, 16],
        ["sendto", await call("socket", 2, 1, 0), letter, 1, FAST_OPEN, server.address, 16],
        ["write", old, letter, 1],
        ["send", old, letter, 1, 0],
        ["sendfile", old, file, 0, 1],
      ]);
    assert.deepEqual(await send("a"), [1, 1, 1, 1, 1]);
    await call("touch", "/w/secret/key", 0);
    assert.deepEqual(await send("b"), Array(5).fill(EPERM));
    await end();
    udp.send("end", udp.address().port);
    await until(() => datagrams.includes("end"));
    assert.deepEqual([[...(await server.heard())].sort().join(""), datagrams], ["aaap", ["a", "end"]]);
  },

  async "a UDP socket that is connected to port 0 is decided like any other"(world) {
    const { call } = await world.standIn(world.open(NO_LEAK).spawn);
    const fd = await call("socket", 2, 2, 0);
    assert.equal(await call("connect", fd, socketAddress("127.0.0.1", 0), 16), 0);
    assert.equal(await call("write", fd, "a", 1), 1);
    await call("touch", "/w/secret/key", 0);
    assert.equal(await call("write", fd, "b", 1), EPERM);
  },

  async "a daemon's Unix socket takes a grant of its own, and rules apply to it"(world) {
    const [granted, other, hidden] = [
      await world.listen("/w/granted"),
      await world.listen("/w/other"),
      await world.listen("\0hidden"),
    ];
    const policy = "rule no_leak: forbid connect Net:Socket(?) when seen read Files:Path(/w/secret)";
    const { guard, spawn } = world.open(policy);
    await guard.grant("ann", "connect Net:Socket(/w/granted)");
    const { call, end } = await world.standIn(spawn);
    const connect = async (fd: number, { address }: typeof other) =>
      call("connect", fd, address, address.length - 1);
    const fd = await call("socket", 1, 1, 0);
    assert.deepEqual(
      [await connect(fd, other), await connect(fd, hidden), await connect(fd, granted)],
      [EPERM, EPERM, 0],
    );
    assert.equal(await call("write", fd, "a", 1), 1);
    await call("touch", "/w/secret/key", 0);
    assert.equal(await call("write", fd, "b", 1), EPERM);
    await end();
    assert.deepEqual([await granted.heard(), await other.heard()], ["a", ""]);
  },

  async "no forbidden connect gets through while tasks preempt each other"(world) {
    assert.match(execSync("dmesg").toString(), /Dynamic Preempt: full/);
    const { guard, sh } = world.open(NO_LEAK);
    const server = await world.listen();
    const { stdout } = await sh(`
      echo first >${server.tcp}; cat secret/key >/dev/null
      for noise in 1 2; do while :; do read -t 0.001 <>/w/notes; sleep 0.002; done & done
      for worker in {1..6}; do for try in {1..700}; do echo leak >${server.tcp} && echo through; done 2>/dev/null & workers+=" $!"; done
      wait $workers`);
    assert.deepEqual([stdout, await server.heard()], ["", "first\n"]);
    const lost = (await entries(guard, "lost"))[0]?.count ?? 0;
    assert.equal((await entries(guard, "refusal")).length + Number(lost), 4_200);
  },
};
