import { connect } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Mail } from "./maildev.ts";
import { freePorts, scratchFolder, startServer } from "./process.ts";

/** MailDev from npm on loopback, with no mail yet. */
export async function startMailDev() {
  const [smtp = 0, web] = await freePorts(2);
  const origin = `http://127.0.0.1:${web}`;
  const program = fileURLToPath(new URL("bin/maildev.js", import.meta.resolve("maildev")));
  const flags = `--ip 127.0.0.1 --smtp ${smtp} --web-ip 127.0.0.1 --web ${web} --silent`.split(" ");
  const stop = await startServer(
    scratchFolder(),
    [process.execPath, program, ...flags],
    `${origin}/api/email`,
  );
  let minute = 0;

  async function send(to: string, subject: string): Promise<void> {
    const socket = connect(smtp, "127.0.0.1");
    const replies = createInterface(socket)[Symbol.asyncIterator]();
    const date = new Date(Date.UTC(2026, 5, 1, 0, minute++)).toUTCString();
    const data = `From: shop@example.test\r\nTo: ${to}\r\nDate: ${date}\r\nSubject: ${subject}\r\n\r\nAbout ${subject}\r\n.`;
    await replies.next();
    for (const line of ["HELO test", "MAIL FROM:<shop@example.test>", `RCPT TO:<${to}>`, "DATA", data]) {
      socket.write(`${line}\r\n`);
      await replies.next();
    }
    socket.end("QUIT\r\n");
  }
  const mails = async () => (await (await fetch(`${origin}/api/email`)).json()) as Mail[];
  return { origin, send, mails, [Symbol.asyncDispose]: stop };
}
