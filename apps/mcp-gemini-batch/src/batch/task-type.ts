import { lines } from "@longhaul/formatters";
import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import { DEFAULT_TASK, TASKS, type TaskType } from "@longhaul/providers/gemini";
import { z } from "zod";
import { optionalText } from "../arguments.ts";

/** The first that matches decides. */
const CLUES: readonly { taskType: TaskType; words: RegExp; confidence: number }[] = [
  { taskType: "SEMANTIC_SIMILARITY", words: /similar|recommend|duplicate/i, confidence: 0.9 },
  { taskType: "CLASSIFICATION", words: /categor|classif|sentiment/i, confidence: 0.9 },
  { taskType: "CLUSTERING", words: /cluster/i, confidence: 0.9 },
  { taskType: "FACT_VERIFICATION", words: /fact.?check|\bclaims?\b/i, confidence: 0.8 },
  { taskType: "RETRIEVAL_DOCUMENT", words: /document|index|corpus/i, confidence: 0.8 },
  { taskType: "CODE_RETRIEVAL_QUERY", words: /\bcode\b/i, confidence: 0.7 },
  { taskType: "RETRIEVAL_QUERY", words: /\bquer(y|ies)/i, confidence: 0.7 },
  { taskType: "RETRIEVAL_DOCUMENT", words: /search|retriev/i, confidence: 0.8 },
  { taskType: "QUESTION_ANSWERING", words: /question/i, confidence: 0.7 },
];

interface Advice {
  taskType: TaskType;
  confidence: number;
  reasoning: string;
}

export const batchQueryTaskType = defineTool({
  name: "batch_query_task_type",
  title: "Choose an embedding task type",
  toolset: "batch",
  description:
    "Suggests the taskType for embeddings from a description of their purpose, and explains all eight. Use it before batch_process_embeddings when the choice is unclear. It is free.",
  input: {
    context: optionalText('What the vectors are for, such as "find similar products".'),
    sampleContent: z
      .array(z.string())
      .optional()
      .describe("A few of the texts. Used where context decides nothing."),
  },
  output: z.object({
    selectedTaskType: z.string(),
    recommendation: z.object({ taskType: z.string(), confidence: z.number(), reasoning: z.string() }),
    taskTypeDescriptions: z.record(z.string(), z.string()),
    next: z.string(),
  }),
  annotations: EFFECTS.readsLocally,
  handler({ context = "", sampleContent = [] }) {
    const recommendation = advise(context, sampleContent);
    const uses = Object.entries(TASKS).map(([name, { use }]) => [name, use]);
    const next = `Pass taskType ${recommendation.taskType} to batch_process_embeddings.`;
    return {
      text: lines(
        `${recommendation.taskType}. ${recommendation.reasoning}`,
        uses.map((pair) => pair.join(": ")),
        next,
      ),
      data: {
        selectedTaskType: recommendation.taskType,
        recommendation,
        taskTypeDescriptions: Object.fromEntries(uses),
        next,
      },
    };
  },
});

function advise(context: string, samples: readonly string[]): Advice {
  for (const { taskType, words, confidence } of CLUES) {
    const [word] = words.exec(context) ?? [];
    if (word) return { taskType, confidence, reasoning: `The purpose mentions "${word}".` };
  }
  if (samples.length > 0 && samples.every((sample) => sample.trimEnd().endsWith("?"))) {
    return { taskType: "QUESTION_ANSWERING", confidence: 0.6, reasoning: "Every sample is a question." };
  }
  return {
    taskType: DEFAULT_TASK,
    confidence: 0.5,
    reasoning: "Nothing points to another, and it suits most collections.",
  };
}
