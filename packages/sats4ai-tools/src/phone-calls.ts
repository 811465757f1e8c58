import { boughtNothing, explain, LonghaulError } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { readSats4aiJob, sats4ai, sendConfirmation, type Ticket } from "@longhaul/providers/sats4ai";

/** Normalises a phone number by removing spaces and punctuation. Anything ambiguous is refused. */
export function toE164(typed: string): string {
  const number = typed.replace(/[\s().\p{Pd}]/gu, "");
  if (/^\+[1-9]\d{6,14}$/.test(number) && !typed.includes("(0)")) return number;
  throw new LonghaulError(`${JSON.stringify(typed)} is not an international number`, {
    remedy: "Write a plus, the country code and the number, with no trunk zero, such as +14155550123",
  });
}

/** Sends a confirmation at most once, across processes, and gives the id to follow. */
export async function confirmCall(asked: string, answers: object | undefined, desk: Desk): Promise<string> {
  const confirmed = desk.records<string>("sats4ai-confirmation");
  const { job } = await desk.get((await confirmed.get(asked)) ?? asked);
  const ticket = readSats4aiJob(job)?.ticket;
  if (job.state !== "running" || !ticket?.questions) return job.id;
  // The reply holds the only id under which the call goes on, so it is awaited even if the caller leaves.
  const call = desk.connect(sats4ai.service, new AbortController().signal);
  if (call.baseUrl !== job.route.baseUrl)
    throw new LonghaulError(`This call was bought at ${job.route.baseUrl}`, {
      remedy: "Set SATS4AI_MCP_URL to that",
      jobId: job.id,
    });
  if (await confirmed.change(ticket.id, () => job.id)) return job.id;

  const note = (handle: Ticket): Promise<void> => desk.amend(job, { handle });
  const resumeWith = async (handle: Ticket): Promise<void> => {
    await note(handle);
    if (handle.questions) await confirmed.delete(ticket.id);
  };
  await note({ ...ticket, inDoubt: true });
  try {
    await resumeWith(await sendConfirmation(ticket, answers, call));
    return job.id;
  } catch (error) {
    if (boughtNothing(error)) await resumeWith(ticket);
    const remedy = boughtNothing(error)
      ? "Nobody was rung"
      : "The person may have been rung, so it is not sent again";
    throw new LonghaulError(explain(error), { spent: "yes", jobId: job.id, remedy });
  }
}
