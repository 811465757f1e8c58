import { basename, dirname } from "node:path";
import type { JobView } from "./job-view.ts";
import { describeSteps } from "./steps.ts";
import { formatCost, formatCounts, plural } from "./words.ts";

/** Up to this many jobs, whole paths are worth their length. */
const SHORT_LIST = 10;

/** One job, with each file on a line of its own. */
export function describeJob(view: JobView): string[] {
  const { id, state, counts, progress, cost, files, links, more_files, error, note } = view;
  const tally = counts?.total ? ` (${formatCounts(counts)}, of ${counts.total})` : "";
  const details = [
    progress ? `${progress}%` : undefined,
    view.model,
    view.project && `project ${JSON.stringify(view.project)}`,
    cost && formatCost(cost),
    view.age && `age ${view.age}`,
  ];
  return [
    `${id} ${state}${tally}${[""].concat(details.filter((detail) => detail !== undefined)).join(" · ")}`,
    ...(view.provider_id && view.provider_id !== id ? [`Provider's id: ${view.provider_id}`] : []),
    ...[error, note].filter((message) => message !== undefined),
    ...describeSteps(view),
    ...files.flatMap((path, index) => (links?.[index] ? [path, `Download: ${links[index]}`] : path)),
    ...(more_files ? [`…and ${plural(more_files, "more file")}`] : []),
    ...(view.results_table ? [`Results table: ${view.results_table}`] : []),
    ...describePage(view),
    ...describeRequest(view),
  ];
}

function describeRequest({ request, request_file: file }: JobView): string[] {
  if (file) return [`The request is too long for a reply, and is whole in ${file}`];
  return request ? [`Request: ${JSON.stringify(request)}`] : [];
}

/** A line for each job. A folder that they all share is named once. */
export function listJobLines(views: readonly JobView[]): string[] {
  const folders = new Set(views.flatMap(({ files }) => files.map((path) => dirname(path))));
  const [sharedFolder] = folders.size === 1 && views.length > SHORT_LIST ? folders : [];
  const rows = views.map((view) =>
    [
      view.row && `Row ${view.row}`,
      view.key && JSON.stringify(view.key),
      view.id,
      view.provider_id && `(${view.provider_id})`,
      view.state,
      view.counts && `(${formatCounts(view.counts)})`,
      view.progress && `${view.progress}%`,
      view.server,
      view.model,
      view.project && `project ${JSON.stringify(view.project)}`,
      view.age,
      view.label && JSON.stringify(view.label),
      view.files.map((path) => (sharedFolder ? basename(path) : path)).join(", "),
      view.links?.join(" "),
      view.more_files && `+${view.more_files} more`,
      view.error,
      view.note,
      view.notices?.join(" "),
    ]
      .filter(Boolean)
      .join(" "),
  );
  const whole = views.flatMap((view, at) => [
    rows[at] ?? "",
    ...describeSteps(view),
    ...(view.steps && view.results_table ? [`Results table: ${view.results_table}`] : []),
    ...(view.steps ? describePage(view) : []),
    ...describeRequest(view),
    ...listJobLines(view.matches ?? []).map((line) => `  Found in: ${line}`),
  ]);
  return sharedFolder ? [`Files are in ${sharedFolder}`, ...whole] : whole;
}

function describePage({ results_page: page, files }: JobView): string[] {
  return page && !files.includes(page) ? [`Page for the user: ${page}`] : [];
}
