// A mapping for MailDev 3, a React app that fetches JSON and hears of new mail over socket.io.
import type { Site } from "@ac4a/browser";
import { defineApp, text } from "@ac4a/core";

export const Inbox = defineApp("Inbox", { actions: ["read", "delete"], resources: { To: text() } });

export interface Mail {
  readonly id: string;
  readonly subject: string;
  readonly read: boolean;
  readonly to: readonly { readonly address: string }[];
}

/** socket.io's own packets, and the events that carry no more than a mail's id. */
const CARRIES_NO_MAIL = /^(\d$|0\{|40|42\["(deleteMail|readMail|readAllMail)")/;

export function mailDevSite(origin: string): Site {
  // The page fetches a mail again after deleting it, so what has been looked up is kept.
  const known = new Map<unknown, Mail>();
  const recipients = (action: "read" | "delete", mail: Mail | undefined) => {
    if (!mail?.to.length) throw new Error("The mail has no known recipient.");
    return mail.to.map(({ address }) => Inbox[action].To(address));
  };
  const byId =
    (action: "read" | "delete") =>
    async ({ id }: Record<string, unknown>) => {
      // Fetching one mail would mark it as read.
      const mails = known.has(id) ? [] : ((await (await fetch(`${origin}/api/email`)).json()) as Mail[]);
      for (const mail of mails) known.set(mail.id, mail);
      return recipients(action, known.get(id));
    };
  const values = { id: { closest: "[data-email-id]", attribute: "data-email-id" } };
  return {
    name: "MailDev",
    routes: {
      [`GET ${origin}/`]: [],
      [`GET ${origin}/assets/*`]: [],
      [`GET ${origin}/maildev-icon.svg`]: [],
      [`GET ${origin}/api/config`]: [],
      [`GET ${origin}/api/email/summary`]: {
        needs: [],
        list: "items",
        each: "read Inbox:To($to.address)",
        // The page asks for more by the number of rows that it has.
        placeholder: ({ id }) => ({
          id,
          subject: "Withheld",
          time: new Date(0),
          read: true,
          from: [],
          to: [],
        }),
      },
      [`GET ${origin}/api/email/:id/*`]: byId("read"),
      [`DELETE ${origin}/api/email/:id`]: byId("delete"),
      [`DELETE ${origin}/api/email/all`]: "delete Inbox:To(?)",
      [`GET ${origin.replace("http", "ws")}/*`]: {
        needs: [],
        each: ({ text }) =>
          CARRIES_NO_MAIL.test(String(text)) ? [] : recipients("read", JSON.parse(String(text).slice(2))[1]),
      },
    },
    pages: {
      [`${origin}/`]: {
        title: true,
        anchors: ["[data-testid=sidebar]"],
        elements: [
          { selector: "[data-testid=delete-email-button]", values, use: byId("delete") },
          { selector: "[data-testid=delete-all-button]", use: "delete Inbox:To(?)" },
        ],
      },
    },
  };
}
