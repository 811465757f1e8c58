import type { JSX } from "preact";

/** A model's answer. One that is a JSON object is shown field by field. */
export function Answer({ text }: { text: string }): JSX.Element {
  const fields = fieldsOf(text);
  return (
    <span class="answer" dir="auto">
      {fields.length === 0 && text}
      {fields.map(([name, value]) => (
        <span key={name} class="field">
          <span>{name}</span> {typeof value === "string" ? value : JSON.stringify(value)}
          {"\n"}
        </span>
      ))}
    </span>
  );
}

function fieldsOf(text: string): [string, unknown][] {
  try {
    return text.startsWith("{") ? Object.entries(JSON.parse(text)) : [];
  } catch {
    return [];
  }
}
