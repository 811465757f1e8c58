import { render } from "preact";
import { Gallery } from "./gallery.tsx";
import { app, connect, textOf } from "./host.ts";
import { cardsOf } from "./result.ts";

function say(text: string): void {
  render(<p class="message">{text}</p>, document.body);
}

say("Working…");
app.addEventListener("toolcancelled", () => say("The wait has ended. Any job that was started goes on."));
app.addEventListener("toolresult", (result) => {
  const cards = cardsOf(result.structuredContent);
  // There are no cards after an error, a dry run or an empty list.
  if (cards.length === 0) say(textOf(result));
  else render(<Gallery first={cards} />, document.body);
});
app.onteardown = () => {
  render(null, document.body);
  return {};
};
await connect();
