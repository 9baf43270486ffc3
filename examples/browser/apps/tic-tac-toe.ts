import type { Game, MockService } from "@ac4a/testing";
import type { Hono } from "hono";
import { html } from "hono/html";
import { callApi, webApp } from "./serve.ts";

const page = (title: string, content: unknown) => html`<!doctype html>
  <html lang="en">
    <title>${title}</title>
    <link rel="stylesheet" href="/assets/style.css" />
    <nav><a href="/">All games</a></nav>
    <h1>${title}</h1>
    ${content}
  </html>`;

const row = ({ id, status }: Game) => html`<li class="game">
  <a href="/games/${id}">Game ${id}</a> <span>${status}</span>
  <form method="post" action="/games/${id}/delete"><button>Delete game ${id}</button></form>
</li>`;

const square = (mark: string, cell: number) =>
  html`<button name="cell" value="${cell}" aria-label="Cell ${cell}: ${mark}">${mark}</button>`;

/** Tic-tac-toe as plain forms and redirects, with no script. Its pages carry `data-ac4a-*` attributes. */
export function ticTacToeApp(api: MockService): Hono {
  const read = async <T>(path: string) => (await (await callApi(api, "GET", path)).json()) as T;
  return webApp()
    .get("/", async (context) => {
      const games = await read<Game[]>("/games");
      const content = html`<ul id="games">${games.map(row)}</ul>
        <form method="post" action="/games"><button>New game</button></form>`;
      return context.html(page("Tic-tac-toe", content));
    })
    .get("/games/:id{\\d+}", async (context) => {
      const { id, board, status } = await read<Partial<Game>>(`/games/${context.req.param("id")}`);
      if (!board) return context.html(page("No such game", html`<main></main>`), 404);
      const content = html`<main data-ac4a-resource="Game:GameId(${id})">
        <p>${status}</p>
        <form class="board" method="post" action="/games/${id}/moves" data-ac4a-action="write">
          ${[...board].map(square)}
        </form>
      </main>`;
      return context.html(page(`Game ${id}`, content));
    })
    .post("/new", (context) => context.redirect("/games", 307))
    .post("/games", async (context) => {
      await callApi(api, "POST", "/games");
      return context.redirect("/", 303);
    })
    .post("/games/:id{\\d+}/moves", async (context) => {
      const path = `/games/${context.req.param("id")}`;
      const { cell } = await context.req.parseBody();
      await callApi(api, "POST", `${path}/moves`, JSON.stringify({ cell: Number(cell) }));
      return context.redirect(path, 303);
    })
    .post("/games/:id{\\d+}/delete", async (context) => {
      await callApi(api, "DELETE", `/games/${context.req.param("id")}`);
      return context.redirect("/", 303);
    });
}
