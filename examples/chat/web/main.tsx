import { createRoot } from "react-dom/client";
import { Chat } from "./chat.tsx";

const id = location.pathname.slice("/chats/".length);
createRoot(document.querySelector("main") as HTMLElement).render(<Chat id={id} />);
