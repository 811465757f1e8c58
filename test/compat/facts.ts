/** One thing that somebody may rely on: an export of a module, an argument of a tool, a flag of a server. */
export interface Fact {
  subject: string;
  name: string;
  /** For an argument or a result field: its JSON Schema keywords, and whether it is required. */
  traits?: Record<string, unknown>;
}

const WIDTH = 110;

/**
 * Subjects stand at the margin, and their facts are indented below. With `merge`, a fact that several subjects
 * share is written once, under all their names.
 */
export function writeFacts(facts: readonly Fact[], { merge }: { merge: boolean }): string {
  const subjectsOf = new Map<string, Set<string>>();
  for (const fact of facts) {
    const line = lineOf(fact);
    subjectsOf.set(line, (subjectsOf.get(line) ?? new Set<string>()).add(fact.subject));
  }
  const blocks = new Map<string, Set<string>>();
  for (const fact of facts) {
    const line = lineOf(fact);
    const heading = merge ? [...(subjectsOf.get(line) ?? [])].join(" ") : fact.subject;
    blocks.set(heading, (blocks.get(heading) ?? new Set<string>()).add(`  ${line}\n`));
  }
  const wrap = (heading: string): string => heading.replace(new RegExp(`(.{1,${WIDTH}})( |$)`, "g"), "$1\n");
  return [...blocks].map(([heading, lines]) => wrap(heading) + [...lines].join("")).join("\n");
}

export function readFacts(text: string): Fact[] {
  return text.split("\n\n").flatMap((block) => {
    const [heading = "", ...lines] = block.trimEnd().split("\n  ");
    return heading.split(/\s/).flatMap((subject) =>
      lines.map((line) => {
        const [name = "", traits] = line.split(/ (\{.*)/);
        return { subject, name, traits: traits && JSON.parse(traits) };
      }),
    );
  });
}

function lineOf({ name, traits }: Fact): string {
  return traits ? `${name} ${JSON.stringify(traits)}` : name;
}
