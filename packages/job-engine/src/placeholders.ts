// Hosts pass on a reference to a variable as it stands when they do not know its syntax, or the variable is unset.
// People and models write a shell's syntax and quotes where no shell reads them.

/** `${NAME}`, `${input:name}`, `{env:NAME}`, `{{name}}`, and the `<NAME>` that `config` prints. */
const BRACKETED = /\$\{[^{}]{1,200}\}|\{env:\w+\}|\{\{[^{}]{1,200}\}\}|<[a-z][\w -]{0,200}>/i;
/** `$NAME`, `$env:NAME` and `%NAME%`, as a whole value or part of a path. Elsewhere they may be a password's letters. */
const BARE = /(?<=^|[\\/,;:])(\$[A-Z_][A-Z\d_]*|\$env:\w+|%[A-Za-z_]\w{2,}%)(?=$|[\\/,;:])/;

/** The first reference to a variable that nothing has filled in. */
export function placeholderIn(text: string): string | undefined {
  return (BRACKETED.exec(text) ?? BARE.exec(text))?.[0];
}

export function unquoted(text: string): string {
  return text.replace(/^\s*(?:"([^"]*)"|'([^']*)')\s*$/, "$1$2");
}
