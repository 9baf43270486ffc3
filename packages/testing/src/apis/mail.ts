import { z } from "zod";
import { find, inserter, type MockApi, mockApi } from "./mock-api.ts";

export interface ReceivedMail {
  readonly id: number;
  readonly folder: string;
  readonly from: string;
  readonly subject: string;
  readonly text: string;
}

export interface SentMail {
  readonly id: number;
  readonly to: readonly string[];
  readonly subject: string;
  readonly text: string;
}

const Draft = z.object({
  to: z.union([z.string().transform((address) => [address]), z.array(z.string()).min(1)]),
  subject: z.string().default(""),
  text: z.string(),
});

/** A mailbox with the folders `travel` and `medical`. What is sent stays in `state.sent`. */
export function mailApi({
  origin = "https://mail.test",
} = {}): MockApi<{ readonly inbox: ReceivedMail[]; readonly sent: SentMail[] }> {
  const inbox: ReceivedMail[] = [
    {
      id: 1,
      folder: "travel",
      from: "desk@hotel.test",
      subject: "Your room in Lisbon",
      text: "Check in from 15:00.",
    },
    {
      id: 2,
      folder: "medical",
      from: "lab@clinic.test",
      subject: "Your test results",
      text: "Please call us.",
    },
    {
      id: 3,
      folder: "travel",
      from: "news@rail.test",
      subject: "Trains to Porto",
      text: "Hourly from Oriente.",
    },
  ];
  const sent: SentMail[] = [];
  const send = inserter(sent);
  return mockApi(
    origin,
    { inbox, sent },
    {
      "GET /messages": ({ query }) => inbox.filter(({ folder }) => !query.folder || folder === query.folder),
      "GET /messages/:id": ({ id }) => find(inbox, id),
      "POST /messages": ({ body }) => send(Draft.parse(body)),
    },
  );
}
