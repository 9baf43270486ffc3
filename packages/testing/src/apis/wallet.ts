import { z } from "zod";
import { find, HttpError, type MockApi, mockApi, remove } from "./mock-api.ts";

export interface Card {
  readonly id: string;
  readonly number: string;
  readonly expires: string;
}

const NewCard = z.object({ id: z.string().min(1), number: z.string().min(1), expires: z.string() });

/** A wallet with the cards `visa` and `corporate`. `GET /cards` gives only their ids. */
export function walletApi({ origin = "https://wallet.test" } = {}): MockApi<{ readonly cards: Card[] }> {
  const cards: Card[] = [
    { id: "visa", number: "4242 4242 4242 4242", expires: "09/29" },
    { id: "corporate", number: "5555 5555 5555 4444", expires: "01/28" },
  ];
  return mockApi(
    origin,
    { cards },
    {
      "GET /cards": () => cards.map(({ id }) => ({ id })),
      "POST /cards": ({ body }) => {
        const card = NewCard.parse(body);
        if (cards.some(({ id }) => id === card.id)) throw new HttpError(409, "A card has that id.");
        cards.push(card);
        return card;
      },
      "GET /cards/:id": ({ id }) => find(cards, id),
      "DELETE /cards/:id": ({ id }) => ({ id: remove(cards, id).id }),
    },
  );
}
