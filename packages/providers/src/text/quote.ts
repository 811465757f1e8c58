import { type Call, formatBytes, isSnapshot, LonghaulError, type Quote } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { checkFile } from "../attachments/rules.ts";
import { perSchema } from "../json-schema/rewrite.ts";
import { type JsonSchema, toJsonSchema } from "../json-schema/schema.ts";
import { estimate, unknownPrice } from "../price.ts";
import { validatorFor } from "./answer.ts";
import type { TextApi } from "./api.ts";
import type { TextModel } from "./catalog.ts";
import { storedFilesOf } from "./json-body.ts";
import type { TextRequest } from "./request.ts";
import { tariffIn } from "./tariff.ts";
import { estimateTokens, type Tokens } from "./tokens.ts";

/** Bounds for the worst case: what any current model can read and write, and what one image can count for. */
const MOST_TOKENS = { input: 1_048_576, output: 131_072, image: 50_000 };
/** What a vendor adds around the words, such as roles and its own instructions for a schema. */
const FRAMING_TOKENS = 1_000;

/** A quote needs no key and no network. */
export type Quoting = Pick<Call, "models" | "inputs">;

export interface TextQuote extends Quote<TextRequest> {
  tokens: Tokens;
}

const checkedSchema = perSchema(async (given): Promise<JsonSchema> => {
  const schema = toJsonSchema(given);
  await validatorFor(schema);
  return schema;
});

/** Checks and prices one prompt. The quote's request is the same for a direct call and a row of a batch. */
export async function quoteText(
  api: TextApi,
  draft: TextRequest,
  batch: boolean,
  { models, inputs }: Quoting,
): Promise<TextQuote> {
  const { prompt, system, attach, temperature, maxOutputTokens = api.defaultOutputTokens } = draft;
  const resolved = api.resolveModel?.(draft.model, models) ?? models.resolve(api.catalog, draft.model.trim());
  const { id: model, entry } = resolved;
  const schema = draft.schema && (await checkedSchema(draft.schema));
  if (schema) api.checkSchema?.(schema);
  const request: TextRequest = {
    model,
    prompt,
    ...(system?.trim() && { system }),
    ...(schema && { schema }),
    ...(attach?.length && { attach }),
    ...(maxOutputTokens !== undefined && { maxOutputTokens }),
    ...(temperature !== undefined && { temperature }),
  };
  const settings = checkSettings(request, entry, api);
  const files = await checkFiles(request, api, inputs);

  const bytes = Buffer.byteLength(JSON.stringify([prompt, system, schema]));
  const words = estimateTokens(bytes, maxOutputTokens);
  const tokens = { ...words, input: words.input + files.tokens };
  const tariff = tariffIn(api.catalog, model, { batch }, models);
  const price = tariff
    ? estimate(tariff(tokens), tariff(mostTokens(request, bytes)), [])
    : unknownPrice(`LONGHAUL_MODELS_FILE can give one for ${model}, in the catalog ${api.catalog.name}`);
  const notices = [...resolved.notices, ...settings, ...files.notices, ...price.notices];
  return { request, model, tokens, ...price, notices };
}

/** Returns notices. */
function checkSettings(
  { model, prompt, maxOutputTokens = 1, temperature }: TextRequest,
  entry: TextModel | undefined,
  { highestTemperature }: TextApi,
): string[] {
  if (!model) throw new LonghaulError("No model is named");
  if (!prompt.trim()) throw new LonghaulError("The prompt is empty");
  if (!Number.isSafeInteger(maxOutputTokens) || maxOutputTokens < 1)
    throw new LonghaulError(
      `The limit on output tokens must be a whole number from 1, not ${maxOutputTokens}`,
    );
  if (temperature === undefined) return [];
  if (highestTemperature === undefined || entry?.temperature === "refused")
    throw new LonghaulError(`${model} takes no temperature`, { remedy: "Leave it out" });
  if (!(temperature >= 0 && temperature <= highestTemperature))
    throw new LonghaulError(`The temperature must be from 0 to ${highestTemperature}, not ${temperature}`);
  return entry?.temperature
    ? [`${model} takes a temperature only without reasoning, which is turned off.`]
    : [];
}

async function checkFiles(
  request: TextRequest,
  { files: rules, service }: TextApi,
  inputs: Quoting["inputs"],
): Promise<{ tokens: number; notices: string[] }> {
  const notices: string[] = [];
  if (request.attach?.some((file) => !isSnapshot(file))) {
    if (!rules.takesUploads)
      throw new LonghaulError(`${service.title} cannot read a file that was uploaded to Gemini`, {
        remedy: "Attach the file itself",
      });
    notices.push("The estimate leaves out the files that were uploaded to Gemini.");
  }
  const files = storedFilesOf(request);
  let tokens = 0;
  for (const file of files) {
    const checked = await checkFile(file, rules, inputs).catch((cause: unknown) => {
      if (!(cause instanceof LonghaulError)) throw cause;
      const { message, remedy } = cause;
      throw new LonghaulError(`${file.name} cannot be sent to ${service.title}. ${message}`, {
        remedy,
        cause,
      });
    });
    tokens += checked.tokens;
    if (checked.isEncrypted) notices.push(`${file.name} is encrypted, and will fail if it needs a password.`);
  }
  const bytes = sumBy(files, (file) => file.bytes);
  if (bytes > rules.bytes.together)
    throw new LonghaulError(
      `The attached files have ${formatBytes(bytes)}, over the limit of ${formatBytes(rules.bytes.together)} for a prompt`,
    );
  return { tokens, notices };
}

/** No token is shorter than a byte. A document's text is billed too, and only the model's window bounds that. */
function mostTokens(
  { attach = [], maxOutputTokens = MOST_TOKENS.output }: TextRequest,
  bytes: number,
): Tokens {
  const files = sumBy(
    attach,
    ({ mimeType }) => MOST_TOKENS[mimeType?.startsWith("image/") ? "image" : "input"],
  );
  return { input: Math.min(MOST_TOKENS.input, bytes + FRAMING_TOKENS + files), output: maxOutputTokens };
}
