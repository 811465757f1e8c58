import {
  type Fake,
  hasBearer,
  json,
  route,
  sampleImage,
  startFake,
  TaskStore,
  validate,
} from "@longhaul/fakes";
import { z } from "zod";

const KEY = "postcards-test-key";
const order = z.object({ scene: z.string() });

/** The made-up provider, on loopback. It counts a charge for each card that it accepts. */
export function startPostcards(): Promise<Fake> {
  return startFake(({ url, files, charges }) => {
    const tasks = new TaskStore({
      charges,
      renderMs: 200,
      newId: (serial) => `card-${serial}`,
      results: ({ prompt }) => [{ type: "image/png", bytes: () => sampleImage(prompt) }],
      seedDefaults: { model: "watercolour", prompt: "a harbour" },
    });
    return {
      env: { POSTCARDS_API_KEY: KEY, POSTCARDS_BASE_URL: url },
      authorized: (request) => hasBearer(request, KEY),
      error: (status, message) => json({ message }, status),
      routes: [
        route("models", "GET /account", () => json({ name: "a test account" })),
        route("submit", "POST /cards", ({ body }) => {
          const { scene } = validate(order, body, (message) => json({ message }, 400));
          return json({ id: tasks.buy({ model: "watercolour", prompt: scene }).id, status: "painting" });
        }),
        route("poll", "GET /cards/:id", ({ params }) => {
          const task = tasks.get(params.id);
          if (!task) return json({ message: "No such card" }, 404);
          const { id, state, ended, results } = task;
          if (state !== "succeeded") return json({ id, status: ended ? "spoilt" : "painting" });
          return json({ id, status: "painted", url: files.link(id, results[0]) });
        }),
      ],
    };
  });
}
