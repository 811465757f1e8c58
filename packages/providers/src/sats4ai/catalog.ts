import { type Catalog, modelEntry } from "@longhaul/contracts";
import { z } from "zod";

export const JOB_TYPES = [
  "video",
  "video-image",
  "image-3d",
  "transcription",
  "epub-audiobook",
  "ai-call",
  "video-fal-standard",
  "video-fal-pro",
  "transcribe-translate",
  "translate-epub",
] as const;

const VIDEO_ARGUMENTS = ["prompt", "duration", "resolution", "modelId"] as const;

interface Contract {
  /** The usual one. The service may answer with another. */
  jobType: (typeof JOB_TYPES)[number];
  /** What we send, beside `paymentId` and the file. */
  arguments: readonly string[];
  fileArgument?: string;
}

const CONTRACTS = {
  generate_video: { jobType: "video", arguments: [...VIDEO_ARGUMENTS, "generate_audio", "reference_audio"] },
  animate_image: { jobType: "video-image", arguments: VIDEO_ARGUMENTS, fileArgument: "imageBase64" },
  generate_3d_model: { jobType: "image-3d", arguments: ["prompt", "modelId"], fileArgument: "imageBase64" },
  transcribe_audio: { jobType: "transcription", arguments: ["language"], fileArgument: "audioBase64" },
  epub_to_audiobook: {
    jobType: "epub-audiobook",
    arguments: [
      "fileName",
      "voice",
      "language",
      "speed",
      "modelId",
      "selectedChapterIndices",
      "translateToLanguage",
    ],
    fileArgument: "epubBase64",
  },
  ai_call: { jobType: "ai-call", arguments: ["phoneNumber", "task", "durationMinutes", "language"] },
} as const satisfies Record<string, Contract>;

export type PaidTool = keyof typeof CONTRACTS;

export const PAID_TOOL_NAMES = Object.keys(CONTRACTS) as PaidTool[];

export const PAID_TOOLS: Record<PaidTool, Contract> = CONTRACTS;

/** The settings that `create_payment` must be told, or the invoice is for other work than the call asks for. */
export const PRICED_BY = [
  "modelId",
  "duration",
  "resolution",
  "phoneNumber",
  "durationMinutes",
  "characterCount",
];

const entry = modelEntry.extend({ maxFileBytes: z.number().positive().optional() });

/** One entry for each paid tool. Prices drift by the hour, so only an invoice states one. */
export const catalog: Catalog<z.output<typeof entry>> = {
  name: "sats4ai",
  schema: entry,
  entries: [
    { id: "generate_video", summary: "Video from text, 5 to 15 seconds" },
    { id: "animate_image", summary: "Video from an image, 5 to 15 seconds", maxFileBytes: 20e6 },
    { id: "generate_3d_model", summary: "A GLB model from an image or text", maxFileBytes: 20e6 },
    { id: "transcribe_audio", summary: "A transcript of up to 60 minutes", maxFileBytes: 500e6 },
    { id: "epub_to_audiobook", summary: "An audiobook from EPUB, PDF or text", maxFileBytes: 50e6 },
    { id: "ai_call", summary: "A telephone call of up to 10 minutes" },
  ],
};
