const SECTION = /^(<!-- generated: ([\w-]+) -->)[\s\S]*?^(<!-- \/generated -->)/gm;

export const code = (text: string): string => `\`${text}\``;
export const shell = (...lines: string[]): string => ["```sh", ...lines, "```"].join("\n");

/** For text that was written for a model, and so without a thought for Markdown. */
export const escaped = (text: string): string => text.replace(/[\\<*]|(?<!\w)_/g, "\\$&");

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

/** Replaces what stands between `<!-- generated: name -->` and `<!-- /generated -->`. */
export function fillSections(page: string, sections: Record<string, string>): string {
  return page.replace(SECTION, (_section, start, name, end) => {
    if (!(name in sections))
      throw new Error(`No section is called ${name}. There are ${Object.keys(sections)}`);
    return `${start}\n\n${sections[name]}\n\n${end}`;
  });
}
