import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { startGemini } from "@longhaul/fakes/gemini";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { testSandbox } from "@longhaul/testing/suite";

export const APP = "mcp-imagen-batch";

async function serve(starting, settings, serverOptions) {
  const sandbox = await testSandbox(settings);
  const fake = await sandbox.use(starting);
  return { sandbox, fake, server: await sandbox.start(APP, serverOptions) };
}

export const onGemini = (options = {}, settings = {}, serverOptions = {}) =>
  serve(startGemini({ imageScale: 0.1, ...options }), settings, serverOptions);
export const onOpenAi = (options = {}, settings = {}, serverOptions = {}) =>
  serve(startOpenAiImages({ imageScale: 0.1, ...options }), settings, serverOptions);
export const onNexos = (options = {}) => onOpenAi({ flavour: "nexos", ...options });

export const numbered = (count) => Array.from({ length: count }, (_, index) => `kite ${index + 1}`);

export const status = (server, session_id, more = {}) =>
  server.ok("get_batch_status", { session_id, ...more });
export const ended = (server, session_id) => status(server, session_id, { wait_seconds: 45 });

/** Starts a batch, and gives its status once it has ended. */
export async function run(server, args) {
  return ended(server, (await server.ok("start_image_batch", args)).session_id);
}

/** Every image that is still to be handed over. */
export async function drain(server, session_id) {
  const replies = [];
  do replies.push(await server.ok("get_next_image", { session_id }));
  while (replies.at(-1).has_more);
  return replies.filter(({ file_path }) => file_path);
}

export const manifestOf = async ({ manifest_path }) =>
  JSON.parse(await readFile(manifest_path, "utf8")).images;
export const pictures = async (sandbox) => (await sandbox.files()).filter((path) => path.endsWith(".png"));
export const hashOf = async (path) =>
  createHash("sha256")
    .update(await readFile(path))
    .digest("hex");
export const lastSent = (fake) => fake.requests.findLast(({ route }) => route === "submit").body;
