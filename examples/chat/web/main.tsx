import { createRoot } from "react-dom/client";
import { Chat } from "./chat.tsx";

const { id } = await (await fetch("/api/threads", { method: "POST" })).json();
createRoot(document.querySelector("main") as HTMLElement).render(<Chat id={id} />);
