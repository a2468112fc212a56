/** A tool call in a few words. */
export function describeCall(tool: string, subject: string | undefined, cwd: string): string {
  const words = `${tool} ${subject?.slice(0, 1000).replaceAll(`${cwd}/`, '') ?? ''}`.replaceAll(/\s+/g, ' ').trim();
  return words.replace(/^(.{79}).{2,}$/u, '$1…');
}
