import { type Call, excerpt, type JobUpdate, type Output, readReply, type Save } from "@longhaul/contracts";
import { omit } from "es-toolkit";
import { z } from "zod";
import { refuseEmpty } from "../model-hub/verdict.ts";
import { PHRASES } from "../phrases/index.ts";
import { lenient } from "../tolerance.ts";
import { fetchResult } from "./status.ts";
import type { Finished } from "./stored.ts";
import { toSrt } from "./transcript.ts";

const EXCERPT_CHARACTERS = 600;

/** Fields that may come with any result, and say nothing of it. */
const ENVELOPE = ["result", "status", "success", "requestId", "jobType"];

const short = lenient(z.string().transform((text) => excerpt(text, 2_000)));

/** The fields of a result that are small enough for a reply. */
const brief = z.lazy(() =>
  z.object({
    videoUrl: short,
    modelUrl: short,
    audioUrl: short,
    url: short,
    annexeUrl: short,
    summary: short,
    language: short,
    duration: lenient(z.number()),
    totalChapters: lenient(z.number()),
    completedChapters: lenient(z.number()),
  }),
);

const spoken = z.lazy(() =>
  z.object({
    text: lenient(z.string()),
    transcript: lenient(z.string()),
    translatedText: lenient(z.string()),
    segments: lenient(z.array(z.unknown())),
  }),
);

const LIKELY_EXTENSION: Record<string, string> = {
  videoUrl: "mp4",
  modelUrl: "glb",
  audioUrl: "mp3",
  annexeUrl: "pdf",
};

/** Saves every file that a result links to, and whatever was said as text and subtitles. */
export async function collect({ ticket, reply }: Finished, call: Call & { save: Save }): Promise<JobUpdate> {
  const answer = reply ? JSON.parse(String(await call.inputs.read(reply))) : await fetchResult(ticket, call);
  const whole = readReply(call, z.looseObject({ result: lenient(z.looseObject({})) }), answer);
  const fields = { ...whole, ...whole.result };
  const { text, transcript = text, translatedText, segments = [] } = spoken.parse(fields);
  const result = brief.parse(fields);

  const texts = [
    { role: "transcript", extension: "txt", content: transcript },
    { role: "subtitles", extension: "srt", content: toSrt(segments) },
    { role: "translation", suffix: "-translation", extension: "txt", content: translatedText },
  ].flatMap(({ content, ...naming }): Output[] => (content ? [{ ...naming, content }] : []));
  const outputs = [...texts, ...linksOf(fields, call.baseUrl)];
  if (outputs.length === 0)
    refuseEmpty(omit(fields, ENVELOPE), new Set(), call, `Its invoice was paid, so ${PHRASES.requestRefund}`);
  // A call's summary, and a result in a shape that is not known, must not be lost either.
  if (outputs.length === 0 || ticket.jobType === "ai-call")
    outputs.push({ role: "result", extension: "json", content: JSON.stringify(fields, null, 2) });
  for (const output of outputs) await call.save(output);

  const { completedChapters: done = 0, totalChapters: total = 0 } = result;
  const said = translatedText ?? transcript;
  return {
    facts: { result: { ...result, excerpt: said && excerpt(said, EXCERPT_CHARACTERS) } },
    notices: done > 0 && done < total ? [`Only ${done} of the book's ${total} chapters were narrated.`] : [],
  };
}

/** The field for a translated book is unconfirmed, so any field that is named as a URL counts. */
function linksOf(fields: Record<string, unknown>, baseUrl: string): Output[] {
  const fieldsByUrl = new Map<string, string>();
  for (const [field, link] of Object.entries(fields)) {
    const url =
      /url$/i.test(field) &&
      !/poll|callback/i.test(field) &&
      typeof link === "string" &&
      link &&
      URL.parse(link, baseUrl);
    if (url && !fieldsByUrl.has(url.href)) fieldsByUrl.set(url.href, field);
  }
  return [...fieldsByUrl].map(([url, role]) => ({ role, url, likelyExtension: LIKELY_EXTENSION[role] }));
}
