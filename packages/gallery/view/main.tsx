import { render } from "preact";
import { Gallery } from "./gallery.tsx";
import { app, connect, textOf } from "./host.ts";
import { cardsOf, type ToolResult } from "./result.ts";
import { SavedView } from "./saved-view.tsx";

function say(text: string): void {
  render(<p class="message">{text}</p>, document.body);
}

async function showInHost(): Promise<void> {
  let input: Record<string, unknown> = {};
  say("Working…");
  app.addEventListener("toolinput", (given) => {
    input = given.arguments ?? {};
  });
  app.addEventListener("toolcancelled", () => say("The wait has ended. Any job that was started goes on."));
  app.addEventListener("toolresult", (result) => {
    const first = (result.structuredContent ?? {}) as ToolResult;
    // There are no cards after an error, a dry run or an empty list.
    if (cardsOf(first).length === 0) say(textOf(result));
    else render(<Gallery key={first} first={first} input={input} />, document.body);
  });
  app.onteardown = () => {
    render(null, document.body);
    return {};
  };
  await connect();
}

const saved = document.getElementById("saved")?.textContent;
if (saved) render(<SavedView saved={JSON.parse(saved)} />, document.body);
else await showInHost();
