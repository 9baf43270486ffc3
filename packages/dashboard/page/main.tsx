import { render } from "preact";
import { App } from "./app.tsx";
import { takeToken } from "./call.ts";

takeToken();
render(<App />, document.getElementById("app") as HTMLElement);
