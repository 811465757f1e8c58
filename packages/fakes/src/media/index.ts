export { type ImageSize, sampleImage } from "./image.ts";
export { sampleVideo, videoContent } from "./video.ts";
export { type VideoFakeOptions, VideoTasks } from "./video-tasks.ts";
