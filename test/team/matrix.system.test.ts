import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { createSandbox, TasksClientExtension } from "@longhaul/testing";
import { createBucket, createDatabase, MISSING_SERVICES } from "@longhaul/testing/services";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROUTES } from "../../packages/mcp-core/src/http/routes.ts";
import { SECRET, WORK } from "./owners-work.ts";
import { bearer, clientOf, JSON_RPC, startIssuer, TOKEN, TOKENS } from "./support.ts";

const APPS = readdirSync(new URL("../../apps", import.meta.url));
/** Arguments that name nothing of anyone's. Every other text argument, a new one too, is given Ada's references. */
const PROSE =
  /^(prompt|message|task|text|query|model|sheet|encoding|size|resolution|language|feedback|email|displayName|mimeType|toolName|phoneNumber|invoice|systemPrompt|systemInstruction|fileContext|targetLanguage|textField|callback_url|prompts|requests|output_?(dir|name|location|file)|file_?name)$/i;
/** Values that get a call past its other arguments. */
const FILLERS = {
  phoneNumber: "+14155550123",
  duration: 5,
  model: "demo/sketch/fast",
  toolName: "generate_video",
};
const CALLS_AT_ONCE = 8;

/** A reference of the same form that nobody has. */
const twinOf = (reference) => reference.replace(/\w{1,5}(?=(\.\w+)?$)/, (end) => "9".repeat(end.length));

function filler(name, schema) {
  const byType = {
    string: "x",
    boolean: false,
    object: {},
    integer: schema.minimum ?? 1,
    number: schema.minimum ?? 1,
  };
  if (schema.type === "array") return [filler(name, schema.items)];
  return schema.enum?.[0] ?? FILLERS[name] ?? byType[schema.type];
}

/** The least call of a tool, and that call with a reference in each argument that can hold one. */
function callsOf({ name, inputSchema: { properties = {}, required = [] } }) {
  const least = Object.fromEntries(required.map((field) => [field, filler(field, properties[field])]));
  for (const field of ["wait_seconds", "waitSeconds"]) if (field in properties) least[field] = 0;
  const slots = Object.entries(properties).flatMap(([field, schema]) => {
    const { type, enum: choices } = schema.items ?? schema;
    if (type !== "string" || choices || PROSE.test(field)) return [];
    return { name, field, args: (text) => ({ ...least, [field]: schema.items ? [text] : text }) };
  });
  return { name, least, slots };
}

async function eachOf(items, visit) {
  const left = [...items];
  const worker = async () => {
    while (left.length > 0) await visit(left.shift());
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
}

describe.each(APPS)(`%s on ${MISSING_SERVICES ? "the embedded ledger" : "PostgreSQL and S3"}`, (app) => {
  const here = {};
  beforeAll(async () => {
    const sandbox = await createSandbox({
      ...TOKENS,
      LONGHAUL_REQUESTS_PER_MINUTE: "100000",
      LONGHAUL_POLL_MS: "300",
    });
    here.sandbox = sandbox;
    if (!MISSING_SERVICES) await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
    const fakes = await Promise.all(WORK[app].fakes().map(sandbox.use));
    const issuer = await sandbox.use(startIssuer());
    const ada = await sandbox.start(app, { transport: "http", token: TOKEN.ada });
    const work = await WORK[app].work(ada, fakes);

    const { resources } = await ada.client.listResources();
    const { resourceTemplates } = await ada.client.listResourceTemplates();
    const { id, files } = work.done;
    const values = { id, "ids*": id, name: encodeURIComponent(basename(files[0])), index: 0 };
    Object.assign(here, work, {
      ada,
      tools: (await ada.client.listTools()).tools.map(callsOf),
      uris: [
        ...resources.map(({ uri }) => uri),
        ...resourceTemplates.map(({ uriTemplate }) =>
          uriTemplate.replace(/\{(.+?)\}/g, (_, name) => values[name]),
        ),
      ],
      strangers: [undefined, "a-wrong-token", await issuer.token({ sub: "ada", exp: 1 })],
    });
  }, 180_000);
  afterAll(() => here.sandbox.close());

  /** What an answer shows of Ada's, beyond what the question held. */
  const leaksIn = (answer, asked = "") =>
    [SECRET, ...here.references].filter(
      (secret) => JSON.stringify(answer).includes(secret) && !JSON.stringify(asked).includes(secret),
    );

  /** The arguments through which this caller can tell Ada's work from work that does not exist. */
  async function tellsApart(token, tools, onAnswer = () => undefined) {
    const { call } = await clientOf(here.ada, token);
    const told = [];
    const cases = tools.flatMap(({ slots }) =>
      slots.flatMap((slot) => here.references.map((text) => [slot, text])),
    );
    await eachOf(cases, async ([{ name, field, args }, reference]) => {
      const outcomes = [];
      for (const text of [reference, twinOf(reference)]) {
        const answer = await call(name, args(text));
        onAnswer(answer, [name, args(text)]);
        outcomes.push(
          answer.isError ? "error" : `${answer.structuredContent.not_found?.length ?? 0} not found`,
        );
      }
      if (outcomes[0] !== outcomes[1]) told.push(`${name} ${field}=${reference}: ${outcomes}`);
    });
    return told;
  }

  test("every tool, resource and task is refused without a token, with a wrong one and with an expired one", async () => {
    const requests = [
      ...here.tools.map(({ name, least }) => ["tools/call", { name, arguments: least }]),
      ...here.uris.map((uri) => ["resources/read", { uri }]),
      ...["initialize", "tools/list", "resources/list", "prompts/list", "tasks/get"].map((method) => [
        method,
        {},
      ]),
    ];
    const session = { "mcp-session-id": here.ada.client.transport.sessionId };
    for (const token of here.strangers) {
      await eachOf(requests, async ([method, params]) => {
        const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
        const headers = { ...JSON_RPC, ...session, ...bearer(token) };
        const answer = await fetch(here.ada.url, { method: "POST", headers, body });
        expect([method, answer.status, leaksIn(await answer.text())]).toEqual([method, 401, []]);
      });
    }
  });

  test.each(ROUTES)(
    "$path is open to $openTo, and shows nothing of an owner's",
    async ({ path, below, methods, openTo }) => {
      const refusal = { owner: 401, operator: 401, link: 403 }[openTo] ?? 200;
      const url = new URL(below ? `${path}/${encodeURIComponent(here.done.files[0])}` : path, here.ada.url);
      for (const token of [...here.strangers, ...(openTo === "owner" ? [] : [TOKEN.bob])]) {
        for (const method of methods) {
          const answer = await fetch(url, { method, headers: bearer(token) });
          expect([method, answer.status, leaksIn(await answer.text())]).toEqual([method, refusal, []]);
        }
      }
    },
  );

  test("another owner reads nothing of hers in any resource, where she does", async () => {
    const shownTo = async (token) => {
      const { client } = await clientOf(here.ada, token);
      const read = (uri) => client.readResource({ uri }).catch(({ message }) => message);
      const answers = await Promise.all(here.uris.map(read));
      return {
        leaks: [
          ...leaksIn(await client.listResources()),
          ...answers.flatMap((each, at) => leaksIn(each, here.uris[at])),
        ],
        files: answers.filter(
          (each, at) =>
            here.uris[at].includes("/files/") && here.uris[at].includes(here.done.id) && each.contents,
        ),
      };
    };
    const hers = await shownTo(TOKEN.ada);
    expect([hers.leaks.includes(SECRET), hers.files.length > 0]).toEqual([true, true]);
    expect(await shownTo(TOKEN.bob)).toEqual({ leaks: [], files: [] });
  });

  test("another owner can neither read nor cancel her task", async ({ skip }) => {
    if (!here.wait) skip("This server's work ends at once");
    const [hers, his] = [new TasksClientExtension(), new TasksClientExtension()];
    await clientOf(here.ada, TOKEN.ada, { tasks: hers });
    await clientOf(here.ada, TOKEN.bob, { tasks: his });
    const { taskId } = (await hers.callTool(here.wait)).task;

    await expect(his.get(taskId)).rejects.toThrow(/not found/i);
    await expect(his.cancel(taskId)).rejects.toThrow(/not found/i);
    expect((await hers.get(taskId)).status).toBe("working");
  });

  test("another owner, through any argument of any tool, cannot tell that her work exists, or change it", async () => {
    const herView = async () => {
      const answers = here.uris.map((uri) => here.ada.client.readResource({ uri }).catch(() => undefined));
      const views = (await Promise.all(answers)).map((each) => JSON.stringify(each ?? ""));
      return views.map((view) => [leaksIn(view), view.match(/\\"state\\":\\"\w+/g)]);
    };
    const before = await herView();
    const leaks = [];
    const inspect = (answer, asked) =>
      leaks.push(...leaksIn(answer, asked).map((secret) => `${asked[0]}: ${secret}`));

    const { call } = await clientOf(here.ada, TOKEN.bob);
    await eachOf(here.tools, async ({ name, least }) => inspect(await call(name, least), [name, least]));
    expect(await tellsApart(TOKEN.bob, here.tools, inspect)).toEqual([]);
    expect(leaks).toEqual([]);
    expect(await herView()).toEqual(before);

    const lookUps = here.tools.filter(({ name }) => /get_task$|status$/.test(name));
    expect(await tellsApart(TOKEN.ada, lookUps)).not.toEqual([]);
  }, 600_000);
});
