/** Shortens a text to this many UTF-16 units, without splitting a character. */
export function excerpt(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
