import { type Call, explain, LonghaulError, type UserFiles } from "@longhaul/contracts";
import type { JsonSchema } from "../json-schema/schema.ts";
import {
  isNamedForFile,
  isProse,
  type ModelHub,
  type ModelRun,
  type Place,
  stringsIn,
  withUrls,
} from "./hub.ts";
import { checkInput, propertiesOf, takesUrl } from "./schema.ts";

const SCHEMA_MS = 4_000;
const MOST_FILES = 50;
const MOST_INPUT_BYTES = 1e6;
/** Stands in for a URL when the input is checked. */
const SOME_URL = "https://example.com/file";

/** How a path starts. This includes an upload's reference and a result in a bucket. */
const PATH_START = /^(upload:|s3:\/\/[^/]+\/(.+\/)?results\/|\/|~[\\/]|\.\.?[\\/]|[a-z]:[\\/]|\\\\)/i;
const SCHEME = /^[a-z][a-z0-9+.-]*:/i;
const EXTENSION = /\.([a-z][a-z0-9]{1,10}|3gp|7z)$/i;

export interface RunRequest {
  model: string;
  input: Record<string, unknown>;
  skipCheck?: boolean;
}

export interface Lookup {
  schema?: JsonSchema;
  notices: string[];
  /** The service answered that it lists no such model. It may run it all the same. */
  unlisted?: boolean;
}

export interface CheckedRun {
  run: ModelRun;
  defaults: ModelRun["input"];
}

/** Fetches a model's schema and drafts one run of it. For several runs, use `openModel`. */
export async function draftRun(
  hub: ModelHub,
  asked: RunRequest,
  files: UserFiles,
  call: Call,
): Promise<Omit<Lookup, "schema"> & CheckedRun> {
  const { schema, ...lookup } = await schemaFor(hub, asked.model, call);
  return { ...(await checkRun(hub, { ...asked, schema }, files, call)), ...lookup };
}

/** Checks a run against its model's schema, and takes snapshots of the files that it names. */
export async function checkRun(
  hub: ModelHub,
  { model, input, skipCheck, schema }: RunRequest & Pick<Lookup, "schema">,
  files: Pick<UserFiles, "snapshot">,
  call: Call,
): Promise<CheckedRun> {
  const properties = propertiesOf(schema ?? {});
  const strings = [...stringsIn(input)];
  const named = strings.filter(({ place, text }) => isFile(text, place, properties));
  const bare = withUrls(
    { input, files: named },
    named.map(() => ""),
  );
  if (named.length > MOST_FILES || Buffer.byteLength(JSON.stringify(bare)) > MOST_INPUT_BYTES)
    throw new LonghaulError(`The input is over the limit of ${MOST_FILES} files and 1 MB of other values`, {
      remedy: "Give each file by its path or URL",
    });

  // Files have no URL until they are uploaded, and links are left for the provider to judge.
  const links = [
    ...named,
    ...strings.filter(({ place, text }) => SCHEME.test(text) && isDeclaredUrl(place, properties)),
  ];
  if (schema && !skipCheck)
    await checkInput(
      model,
      withUrls(
        { input, files: links },
        links.map(() => SOME_URL),
      ),
      schema,
    );

  const run: ModelRun = { model, input: bare, files: [] };
  const options = { maxBytes: hub.maxFileBytes(call), http: call.http };
  // In a fixed order, so that the order of an input's keys does not make it another request.
  for (const { place, text } of named.toSorted((a, b) => (a.place.join() < b.place.join() ? -1 : 1)))
    run.files.push({ place, file: await files.snapshot(text, options) });
  const defaults = [...properties].flatMap(([name, property]) =>
    "default" in property ? [[name, property.default]] : [],
  );
  return { run, defaults: Object.fromEntries(defaults) };
}

export async function schemaFor(hub: ModelHub, model: string, call: Call): Promise<Lookup> {
  const unchecked = (why: string): Lookup => ({
    notices: [`The input was not checked before purchase. ${why}`],
  });
  const late = AbortSignal.timeout(SCHEMA_MS);
  try {
    const found = await hub.describe(model, { ...call, http: call.http.withSignal(late) });
    if (found?.schema) return { schema: found.schema, notices: [] };
    return { ...unchecked("No schema is published for this model."), unlisted: !found };
  } catch (error) {
    return unchecked(late.aborted ? "The model's schema did not come in time." : explain(error));
  }
}

function isDeclaredUrl(place: Place, properties: ReadonlyMap<string, JsonSchema>): boolean {
  return takesUrl(properties.get(String(place[0])) ?? {});
}

/** A value is a file only if both its field and its text suggest one, so a path in a prompt is never uploaded. */
function isFile(text: string, place: Place, properties: ReadonlyMap<string, JsonSchema>): boolean {
  const declared = isDeclaredUrl(place, properties);
  if (!declared && isProse(place)) return false;
  if (text.startsWith("file://") || /^data:[^,]{0,200};base64,/.test(text)) return true;
  if (!declared && !isNamedForFile(place)) return false;
  return PATH_START.test(text) || (!SCHEME.test(text) && EXTENSION.test(text));
}
