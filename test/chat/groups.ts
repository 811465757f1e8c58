// Groups for the tests of the gallery's rows and of the page on disk.
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { testSandbox } from "@longhaul/testing/suite";

export const STILL = {
  name: "still",
  model: "gemini-3.1-flash-lite-image",
  input: { prompt: "{{scene}}", aspect_ratio: "16:9" },
};
export const CLIP = {
  name: "clip",
  model: "MiniMax-H3",
  input: { prompt: "Pan over {{scene}}", first_frame: "{{still}}", duration: 5 },
};
export const CAPTION = {
  name: "caption",
  model: "gemini-3.5-flash-lite",
  input: { prompt: "Caption {{scene}}", attach: ["{{still}}"] },
};

export const SHOTS = [
  { shot: "harbour", scene: "A quiet harbour at sunrise" },
  { shot: "quay", scene: "A girl on the quay with a paper boat" },
  { shot: "storm", scene: "The boat in a storm" },
];

export const kites = (count) => Array.from({ length: count }, (_, at) => `kite ${at + 1}`);

/** Makes Gemini's fake refuse these prompts, free of charge. */
export const refusing =
  (...prompts) =>
  ({ prompt }) =>
    prompts.includes(prompt) ? { error: { code: 3, message: "The prompt was refused" } } : undefined;

export async function serve(app, { gemini: geminiOptions, minimax: minimaxOptions, settings } = {}) {
  const sandbox = await testSandbox(settings);
  const gemini = await sandbox.use(startGemini({ imageScale: 0.05, ...geminiOptions }));
  const minimax = await sandbox.use(startMinimax({ renderMs: 0, ...minimaxOptions }));
  const server = await sandbox.start(app);
  const read = async (uri) => JSON.parse((await server.client.readResource({ uri })).contents[0].text);
  return { sandbox, gemini, minimax, server, read };
}

/** How many of a locator's pictures have loaded. */
export const drawn = (images) =>
  images.evaluateAll((all) => all.filter((image) => image.naturalWidth).length);

/** The rows and the card that a page holds. */
export const savedIn = (html) => JSON.parse(/id="saved">(.*)<\/script>/s.exec(html)[1]);
