import { LonghaulError } from "@longhaul/contracts";
import { defineTool, EFFECTS, type Tool } from "@longhaul/mcp-core";
import { buy, fileFor, labelOf, replySchema, TERMS } from "@longhaul/sats4ai-tools";
import { z } from "zod";

const paid = { toolset: "sats4ai", output: replySchema, annotations: EFFECTS.buys };

const FLOW =
  "Show the user the invoice that it returns, then call await_result. The same call again is the same job.";

const prompt = z.string().trim().min(1);
const modelId = z.number().optional().describe("From list_models. Default: the service's choice.");
const video = {
  duration: z.number().min(5).max(15).describe("Seconds. The price is per second."),
  resolution: z
    .enum(["768p", "2K", "480p", "720p", "1080p"])
    .default("768p")
    .describe("2K costs more. 480p and 720p give 768p; 1080p gives 2K."),
  modelId,
};
const image = {
  imagePath: z.string().optional().describe("Path or URL of a PNG, JPEG or WebP image, up to 20 MB."),
  imageBase64: z.string().optional().describe("The image as base64, instead of imagePath."),
};

const generateVideo = defineTool({
  ...paid,
  name: "generate_video",
  title: "Generate a video on Sats4AI",
  description: `Make a video with sound from a text prompt, paid in sats, and save it as a file. Use animate_image to start from a picture, or submit_job to pay in dollars. ${FLOW}`,
  input: {
    prompt: prompt.describe("What the video shows."),
    ...video,
    generate_audio: z.boolean().optional().describe("Ignored by the service: sound is always on."),
    reference_audio: z
      .array(z.string())
      .max(3)
      .optional()
      .describe("https URLs of sound to follow, 15 s in all. Needs a reference image in extra."),
    ...TERMS,
  },
  handler: (args, context) => buy({ tool: "generate_video", label: args.prompt, args }, context),
});

const animateImage = defineTool({
  ...paid,
  name: "animate_image",
  title: "Animate an image on Sats4AI",
  description: `Make a video that starts from an image, paid in sats, and save it as a file. Use generate_video when there is no image. ${FLOW}`,
  input: { prompt: prompt.describe("How the picture should move."), ...image, ...video, ...TERMS },
  handler: async ({ imagePath: path, imageBase64: base64, ...args }, context) => {
    const file = await fileFor("animate_image", { name: "image", path, base64 }, context.desk);
    return buy({ tool: "animate_image", label: args.prompt, args, file }, context);
  },
});

const generate3dModel = defineTool({
  ...paid,
  name: "generate_3d_model",
  title: "Generate a 3D model on Sats4AI",
  description: `Make a 3D model from one image or from a text prompt, never both, for a flat price in sats, and save it as a GLB file. Use animate_image for a video of the image. ${FLOW}`,
  input: {
    prompt: prompt.max(1_024).optional().describe("The object, instead of an image."),
    ...image,
    modelId,
    ...TERMS,
  },
  handler: async ({ imagePath: path, imageBase64: base64, ...args }, context) => {
    const tool = "generate_3d_model";
    if ((args.prompt === undefined) === ((path ?? base64) === undefined))
      throw new LonghaulError("Give exactly one of prompt, imagePath and imageBase64");
    const file = args.prompt ? undefined : await fileFor(tool, { name: "image", path, base64 }, context.desk);
    return buy({ tool, label: args.prompt ?? labelOf(file, "3D model"), args, file }, context);
  },
});

const transcribeAudio = defineTool({
  ...paid,
  name: "transcribe_audio",
  title: "Transcribe audio on Sats4AI",
  description: `Turn up to 60 minutes of speech into text, paid in sats by the minute. It is saved as .txt and .srt, and replies hold only an excerpt. For the reverse, use epub_to_audiobook. ${FLOW}`,
  input: {
    audioPath: z
      .string()
      .optional()
      .describe("Path or URL of an mp3, wav, flac, ogg or m4a file, up to 500 MB."),
    audioBase64: z.string().optional().describe("The recording as base64, instead of audioPath."),
    language: z.string().optional().describe("en, zh, hi, es, ar, fr, pt, ru, de, ja, ko, it or nl."),
    ...TERMS,
  },
  handler: async ({ audioPath: path, audioBase64: base64, ...args }, context) => {
    const file = await fileFor("transcribe_audio", { name: "audio", path, base64 }, context.desk);
    return buy({ tool: "transcribe_audio", label: labelOf(file, "Transcript"), args, file }, context);
  },
});

const epubToAudiobook = defineTool({
  ...paid,
  name: "epub_to_audiobook",
  title: "Make an audiobook on Sats4AI",
  description: `Narrate an EPUB, PDF or text file, paid in sats by the character, and save the audio. Its status shows progress by chapter. For the reverse, use transcribe_audio. ${FLOW}`,
  input: {
    epubPath: z.string().optional().describe("Path or URL of the book, up to 50 MB."),
    epubBase64: z.string().optional().describe("The book as base64, instead of epubPath."),
    fileName: z
      .string()
      .max(255)
      .optional()
      .describe("Ends in .epub, .pdf or .txt. Default: the path's name."),
    voice: z.string().optional().describe("The narrator's voice, by the service's name for it."),
    language: z.string().optional().describe("The book's language by name, such as English."),
    speed: z.number().min(0.5).max(2).optional().describe("1 is normal."),
    selectedChapterIndices: z
      .array(z.int().min(0))
      .optional()
      .describe("Only these chapters, counted from 0."),
    translateToLanguage: z.string().optional().describe("Translate into this language first."),
    characterCount: z
      .int()
      .min(1)
      .optional()
      .describe("The length to price. Counted for a whole EPUB or text file."),
    modelId,
    ...TERMS,
  },
  handler: async ({ epubPath: path, epubBase64: base64, characterCount, ...args }, context) => {
    const tool = "epub_to_audiobook";
    const file = await fileFor(tool, { name: "epub", path, base64 }, context.desk);
    const { fileName = file.name } = args;
    if (!/\.(epub|pdf|txt)$/i.test(fileName))
      throw new LonghaulError("The service tells a book's format by its name", {
        remedy: "Give a fileName that ends in .epub, .pdf or .txt",
      });
    const label = labelOf({ name: fileName }, "Audiobook");
    return buy({ tool, label, args: { ...args, fileName }, file, characterCount }, context);
  },
});

export const mediaTools: readonly Tool[] = [
  generateVideo,
  animateImage,
  generate3dModel,
  transcribeAudio,
  epubToAudiobook,
];
