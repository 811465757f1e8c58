/** Made up, as is the assumption that every model costs the same. */
export const USD_PER_SECOND = 0.1;

export interface VideoModel {
  id: string;
  supported_durations: number[];
  supported_resolutions: string[];
  supported_aspect_ratios: string[];
  supported_sizes: string[];
}

const HD = {
  supported_resolutions: ["720p", "1080p"],
  supported_aspect_ratios: ["16:9", "9:16"],
  supported_sizes: ["1280x720", "720x1280", "1920x1080", "1080x1920"],
};

export const MODELS: VideoModel[] = [
  { id: "google/veo-3.1", supported_durations: [4, 6, 8], ...HD },
  { id: "alibaba/wan-2.6", supported_durations: [5, 10], ...HD },
];

export function describeModel(model: VideoModel): object {
  return {
    ...model,
    canonical_slug: model.id,
    name: model.id,
    created: 1_790_000_000,
    supported_frame_images: ["first_frame", "last_frame"],
    pricing_skus: { duration_seconds: String(USD_PER_SECOND) },
    allowed_passthrough_parameters: [],
    generate_audio: true,
    seed: true,
    creativity: null,
    upscale_factor: null,
  };
}
