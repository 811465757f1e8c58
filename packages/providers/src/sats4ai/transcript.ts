import { z } from "zod";

const seconds = z.union([z.number(), z.string().transform(Number)]).pipe(z.number().min(0));

/** Speech recognisers time a segment in one of these two ways. */
const segment = z.union([
  z.object({ text: z.string(), start: seconds, end: seconds }),
  z
    .object({ text: z.string(), timestamp: z.tuple([seconds, seconds]) })
    .transform(({ text, timestamp: [start, end] }) => ({ text, start, end })),
]);

/** Empty where no segment has both words and times. */
export function toSrt(segments: readonly unknown[]): string {
  return (
    segments
      .flatMap((each) => segment.safeParse(each).data ?? [])
      // A blank line would end the cue, and an arrow would be read as the next one's times.
      .map((cue) => ({ ...cue, text: cue.text.replace(/\s+/g, " ").replaceAll("-->", "→").trim() }))
      .filter(({ text }) => text)
      .map(
        ({ start, end, text }, index) =>
          `${index + 1}\n${timestamp(start)} --> ${timestamp(end)}\n${text}\n\n`,
      )
      .join("")
  );
}

function timestamp(time: number): string {
  const ms = Math.round(time * 1_000);
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, "0");
  return `${hours}${new Date(ms % 3_600_000).toISOString().slice(13, 23).replace(".", ",")}`;
}
