import { Failure } from "./failure.ts";
import { type JobType, type Order, PAID_TOOLS, type PaidTool } from "./schemas.ts";

interface Service {
  jobType: JobType;
  /** Sats for one `unit`. */
  price: number;
  unit: string;
  /** The settings that `create_payment` needs, and that the paid call may not change. */
  boundTo: (keyof Order)[];
  cost(order: Order): number;
}

export function isHighResolution(resolution: unknown): boolean {
  return resolution === "2K" || resolution === "1080p";
}

function flat(jobType: JobType, price: number): Service {
  return { jobType, price, unit: "job", boundTo: [], cost: () => price };
}

function video(jobType: JobType): Service {
  const price = 250;
  const cost = ({ duration = 0, resolution }: Order): number =>
    duration * (isHighResolution(resolution) ? 400 : price);
  return { jobType, price, unit: "second", boundTo: ["duration"], cost };
}

function book(jobType: JobType, minimum: number, boundTo: Service["boundTo"]): Service {
  const price = 10;
  const cost = ({ characterCount = 0 }: Order): number => Math.max(minimum, (characterCount * price) / 1000);
  return { jobType, price, unit: "1,000 characters", boundTo, cost };
}

/** Video, 3D and transcription prices and the books' minimums are the service's; the rest are made up. */
export const SERVICES: Record<PaidTool, Service> = {
  generate_video: video("video"),
  animate_image: video("video-image"),
  generate_3d_model: flat("image-3d", 1600),
  transcribe_audio: { ...flat("transcription", 10), unit: "minute" },
  epub_to_audiobook: book("epub-audiobook", 500, []),
  ai_call: {
    jobType: "ai-call",
    price: 150,
    unit: "minute",
    boundTo: ["phoneNumber", "durationMinutes"],
    cost: ({ durationMinutes }) => 150 * durationMinutes,
  },
  transcribe_translate: flat("transcribe-translate", 100),
  translate_epub: book("translate-epub", 50, ["characterCount", "targetLanguage"]),
};

export const MODELS = PAID_TOOLS.map((category, index) => ({
  id: index + 1,
  name: `Demo ${SERVICES[category].jobType}`,
  tier: "standard",
  description: `${SERVICES[category].price} sats per ${SERVICES[category].unit}`,
  price: SERVICES[category].price,
  isDefault: true,
  category,
}));

export function modelPricing(modelId: number): object {
  const model = MODELS.find(({ id }) => id === modelId);
  if (!model) throw new Failure("INVALID_INPUT", `No model has the id ${modelId}`);
  return { modelId, name: model.name, price: model.price, unit: SERVICES[model.category].unit };
}

export function quote(order: Order): number {
  const service = SERVICES[order.toolName];
  const missing = service.boundTo.filter((name) => order[name] === undefined);
  if (missing.length > 0) {
    throw new Failure("L402_INVALID_PARAMS", `${order.toolName} is priced by ${missing.join(" and ")}`);
  }
  return Math.ceil(service.cost(order));
}
