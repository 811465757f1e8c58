export * from "./kit/index.ts";
export * from "./media/index.ts";
