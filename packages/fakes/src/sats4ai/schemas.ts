import { z } from "zod";

export const JOB_TYPES = [
  "video",
  "video-fal-standard",
  "video-fal-pro",
  "video-image",
  "image-3d",
  "transcription",
  "epub-audiobook",
  "ai-call",
  "transcribe-translate",
  "translate-epub",
] as const;
export type JobType = (typeof JOB_TYPES)[number];

const paymentId = z.string();
const text = z.string().min(1);
const modelId = z.number().optional();
// Whether the service takes a `data:` prefix is unconfirmed, so a client must not depend on it.
const base64 = z.base64().min(1);
const phoneNumber = z.e164();
const durationMinutes = z.number().min(1).max(10).default(3);
const duration = z.number().min(5).max(15);
const resolution = z.enum(["768p", "2K", "480p", "720p", "1080p"]).default("768p");
const video = { paymentId, prompt: text, duration, resolution, modelId };
const job = z.object({ requestId: z.string(), jobType: z.enum(JOB_TYPES) });

export const PAID_SCHEMAS = {
  generate_video: z.object({
    ...video,
    generate_audio: z.boolean().optional(),
    reference_audio: z.array(z.url()).max(3).optional(),
  }),
  animate_image: z.object({ ...video, imageBase64: base64 }),
  generate_3d_model: z
    .object({ paymentId, imageBase64: base64.optional(), prompt: text.max(1024).optional(), modelId })
    .refine((args) => !args.imageBase64 !== !args.prompt, "Give exactly one of imageBase64 and prompt"),
  transcribe_audio: z.object({
    paymentId,
    audioBase64: base64,
    language: z
      .enum(["en", "zh", "hi", "es", "ar", "fr", "pt", "ru", "de", "ja", "ko", "it", "nl"])
      .optional(),
  }),
  epub_to_audiobook: z.object({
    paymentId,
    epubBase64: base64,
    fileName: text.regex(/\.(epub|pdf|txt)$/i),
    voice: text.optional(),
    language: text.optional(),
    speed: z.number().min(0.5).max(2).optional(),
    modelId,
    selectedChapterIndices: z.array(z.int().min(0)).optional(),
    translateToLanguage: text.optional(),
  }),
  ai_call: z.object({
    paymentId,
    phoneNumber,
    task: text,
    durationMinutes,
    language: z.enum(["en-US", "en-GB", "es-ES", "fr-FR", "de-DE", "ja-JP", "zh-CN", "multi"]).optional(),
  }),
  transcribe_translate: z.object({
    paymentId,
    audioBase64: base64,
    targetLanguage: text,
    sourceLanguage: text.optional(),
  }),
  translate_epub: z.object({
    paymentId,
    epubBase64: base64,
    targetLanguage: text,
    sourceLanguage: text.optional(),
    fileName: text.optional(),
  }),
};
export type PaidTool = keyof typeof PAID_SCHEMAS;
export const PAID_TOOLS = Object.keys(PAID_SCHEMAS) as PaidTool[];

export const FREE_SCHEMAS = {
  create_payment: z.object({
    toolName: z.enum(PAID_TOOLS),
    modelId,
    prompt: z.string().optional(),
    systemPrompt: z.string().optional(),
    fileContext: z.string().optional(),
    message: z.string().optional(),
    phoneNumber: phoneNumber.optional(),
    durationMinutes,
    duration: duration.optional(),
    mode: z.enum(["standard", "pro"]).default("pro"),
    generate_audio: z.boolean().optional(),
    resolution,
    characterCount: z.int().positive().optional(),
    targetLanguage: text.optional(),
  }),
  check_payment_status: z.object({ paymentId }),
  check_job_status: job,
  get_job_result: job,
  await_result: job,
  confirm_ai_call: z.object({ sessionId: z.string(), answers: z.record(z.string(), z.string()).optional() }),
  list_models: z.object({ category: z.string().optional() }),
  get_model_pricing: z.object({ modelId: z.number() }),
  request_refund: z.object({
    paymentId,
    invoice: text,
    email: z.email().optional(),
    feedback: z.string().max(2000).optional(),
  }),
};
export type FreeTool = keyof typeof FREE_SCHEMAS;
export type FreeArguments<Tool extends FreeTool> = z.output<(typeof FREE_SCHEMAS)[Tool]>;

/** What an invoice was asked for. */
export type Order = FreeArguments<"create_payment">;

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: z.core.JSONSchema.JSONSchema;
}

export function listTools(): ListedTool[] {
  return Object.entries({ ...PAID_SCHEMAS, ...FREE_SCHEMAS }).map(([name, schema]) => ({
    name,
    description: name in PAID_SCHEMAS ? "Needs a paid invoice from create_payment." : "Free.",
    inputSchema: z.toJSONSchema(schema, { io: "input" }),
  }));
}
