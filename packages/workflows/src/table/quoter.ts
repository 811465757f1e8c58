// Turns a cell and its inputs' results into a checked and priced request.

import {
  decodeAs,
  LonghaulError,
  NO_ACCOUNT,
  type Quote,
  type Route,
  type RowClaim,
  type Snapshot,
  type Workspace,
} from "@longhaul/contracts";
import { type InputFiles, type OpenModel, openModel } from "@longhaul/providers/models";
import type { TextBatches, TextRequest } from "@longhaul/providers/text";
import { compileTemplate, type Cell as Value } from "@longhaul/sheets";
import type { z } from "zod";
import { type Binding, bind, namesIn } from "../rows/bind.ts";
import { KEY_BYTES, markOccurrence, writeKey } from "../rows/keys.ts";
import { scopeOf } from "../rows/reuse.ts";
import { draftLocal, isJoin, LOCAL } from "./local-models.ts";
import { type Step, templatesOf } from "./steps.ts";
import { type Cell, MAIN_INPUTS, type Table } from "./table.ts";

/** Stands for a cell's file among a model's inputs, in a form that every model takes for a path. */
const CELL_FILE = "file:///longhaul-cell/";
const SOME_TEXT = "Some words from an earlier step. ".repeat(12);

/** A cell's result as a later step sees it. A text step that has yet to run has neither field. */
export interface Input {
  answer?: string;
  file?(): Promise<Snapshot>;
}

export interface Sources {
  resultOf(cell: Cell): Input;
  /** Reads the files that the user names. */
  files: InputFiles;
}

export interface QuotedCell {
  quote: Quote;
  route: Route;
  service: string;
  label: string;
  /** The hashes of the user's own files. */
  files: string[];
}

export class Quoter {
  readonly table: Table;
  readonly #workspace: Workspace;
  readonly #models: Map<number, OpenModel>;
  readonly #bindings: [name: string, Binding][][];

  /** `models` has those that are open already, by step. */
  constructor(table: Table, workspace: Workspace, models = new Map<number, OpenModel>()) {
    this.table = table;
    this.#workspace = workspace;
    this.#models = models;
    this.#bindings = table.steps.map((step) =>
      Object.entries(templatesOf(step)).map(([name, template]) => [name, this.#bind(name, template)]),
    );
  }

  async quote(cell: Cell, sources: Sources, isBatch = false): Promise<QuotedCell> {
    const { step } = cell;
    const own: string[] = [];
    const files: InputFiles = {
      isRemote: sources.files.isRemote,
      snapshot: async (source, options) => {
        const input = cell.inputs.find(({ position }) => source === `${CELL_FILE}${position}`);
        const file = await (input && sources.resultOf(input).file?.());
        if (file) return file;
        const named = await sources.files.snapshot(source, options);
        own.push(named.sha256);
        return named;
      },
    };
    if (step.provider === LOCAL) {
      const request = await draftLocal(this.#localInput(cell, sources), files);
      const quote = { request, model: step.model, usd: 0 };
      return { quote, route: NO_ACCOUNT, service: LOCAL, label: step.name, files: own };
    }

    const model = await this.#open(step);
    const input = this.#fill(step, cell.at, sources, model);
    const { provider, draft, notices } = await model.draft(input, files);
    if (JSON.stringify(draft).includes(CELL_FILE)) {
      throw new LonghaulError("Another step's file is given where this model takes no file", {
        remedy: "Put its placeholder by itself in an input for files, such as attach or first_frame",
      });
    }
    const call = this.#workspace.connect(model.service);
    const batches = isBatch ? await this.batchesOf(step) : undefined;
    const quote = await (batches?.quoteRow(draft as TextRequest, call) ?? provider.quote(draft, call));
    return {
      quote: { ...quote, notices: [...notices, ...(quote.notices ?? [])] },
      route: this.#workspace.routeFor(batches?.provider ?? provider),
      service: model.service.name,
      label: MAIN_INPUTS.map((name) => input[name]).find((each) => typeof each === "string") ?? step.name,
      files: own,
    };
  }

  /** Throws if this process cannot buy from the step's provider. */
  async routeOf(step: Step): Promise<Route> {
    if (step.provider === LOCAL) return NO_ACCOUNT;
    return this.#workspace.routeFor({ name: "", service: (await this.#open(step)).service });
  }

  async batchesOf(step: Step): Promise<TextBatches> {
    const { vendor, service } = await this.#open(step);
    if (vendor?.batches) return vendor.batches;
    throw new LonghaulError(`${step.model} on ${service.title} has no batch mode`, {
      remedy: "Leave mode out",
    });
  }

  async #open(step: Step): Promise<OpenModel> {
    const model = this.#models.get(step.index) ?? (await openModel(step, this.#workspace));
    if (step.hasSchema && !model.schema)
      throw new LonghaulError(`The schema of ${step.model} could not be fetched`, { mayPass: true });
    this.#models.set(step.index, model);
    return model;
  }

  /** A main input keeps its own words where its placeholders are blank. Any other is then left out. */
  #bind(name: string, template: unknown): Binding {
    const columns = [...this.table.names];
    const isProse =
      MAIN_INPUTS.includes(name) && typeof template === "string" && namesIn(template).length > 0;
    if (!isProse) return bind(template, { columns, locate: (path) => path });
    const render = compileTemplate(template, columns);
    return (values) => render(values).trim() || undefined;
  }

  #fill(step: Step, at: number, sources: Sources, model?: OpenModel): Record<string, unknown> {
    const { properties = {}, required = [] } = (model?.schema ?? {}) as z.core.JSONSchema.JSONSchema;
    const entries = (this.#bindings[step.index] ?? []).flatMap(([name, binding]) => {
      // An answer that is still to come has a stand-in only where the request would be refused without one.
      const standIn = !model?.schema || required.includes(name) ? SOME_TEXT : "";
      const filled = binding(this.#valuesFor(step, at, sources, standIn));
      const isTemplate = namesIn(step.input[name]).length > 0;
      const value = isTemplate ? decodeAs(filled, properties[name]) : filled;
      return value === undefined ? [] : [[name, value]];
    });
    const untemplated = Object.entries(step.input).filter(([name]) => !(name in templatesOf(step)));
    return Object.fromEntries([...entries, ...untemplated]);
  }

  #localInput({ step, at }: Cell, sources: Sources): Record<string, unknown> {
    if (!isJoin(step)) return this.#fill(step, at, sources);
    const { data } = this.table;
    const rows = data.rows.map((_row, each) => this.#fill(step, each, sources)).filter(({ clips }) => clips);
    const sounds = rows.map(({ sound }) => sound);
    return {
      clips: rows.map(({ clips }) => clips),
      sound: this.table.variesByRow(step.input.sound) ? sounds : sounds[0],
    };
  }

  /** What each placeholder that the step uses stands for in this row, by its position. */
  #valuesFor({ uses }: Step, at: number, { resultOf }: Sources, standIn: string): Value[] {
    const values: Value[] = [];
    for (const [use, reference] of uses.map((each) => [each, this.table.references[each]] as const)) {
      if (!reference) continue;
      const cell = this.table.cellFor(reference, at);
      const { answer, file } = cell
        ? resultOf(cell)
        : { answer: this.table.textFor(reference, at), file: undefined };
      const field = cell && reference.step !== undefined ? reference.field : undefined;
      if (file) values[use] = `${CELL_FILE}${cell?.position}`;
      else values[use] = answer === undefined ? standIn : field ? fieldOf(answer, field) : answer;
    }
    return values;
  }
}

/** The answer of a step with a schema has been checked to be JSON that fits it. */
export function fieldOf(answer: string, field: string): Value {
  return (JSON.parse(answer) as Record<string, Value> | null)?.[field];
}

/** The same key as any other tool gives this request, so that tables and lists share their rows. */
export function claimOf({ service, route, quote }: QuotedCell, take: number, occurrence: number): RowClaim {
  const scope = scopeOf(service, route, quote.request, take);
  const key = Buffer.alloc(KEY_BYTES);
  writeKey(key, 0, scope);
  markOccurrence(key, 0, occurrence);
  return { scope, keys: key.toString("base64") };
}
