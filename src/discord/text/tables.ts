import { columnsOf } from '../../cards/width.ts';
import { clip } from './split.ts';

/** What a code block shows on a phone without wrapping. */
const COLUMNS = 32;
const GAP = '  ';

/** A heading is repeated in every record, so a long one would multiply. */
const LABEL_LENGTH = 60;

/** A row's cells. Models leave a bar in code unescaped, and break lines with `<br>`, which Discord shows as it is. */
function cellsOf(line: string): string[] {
  const cells = line
    .trim()
    .replaceAll(/(`[^`]*`)|<br ?\/?>/g, (_, code?: string) => code?.replaceAll(/\\?\|/g, '\\|') ?? ' / ')
    .split(/(?<!\\)\|/);
  if (cells[0] === '') cells.shift();
  if (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

function isRule(line: string, heading: string): boolean {
  const cells = line.includes('|') && heading.includes('|') ? cellsOf(line) : [];
  return cells.length > 0 && cells.every((cell) => /^:?-+:?$/.test(cell)) && cells.length === cellsOf(heading).length;
}

/** A cell without the emphasis and code marks that a code block would show as they are. */
function plain(cell: string): string {
  return cell.replaceAll(/\*\*([^*]+)\*\*|`([^`]+)`/g, '$1$2');
}

function aligned(rows: string[][], rule: string[]): string[] | undefined {
  const widths: number[] = [];
  // Measuring is slow for anything but ASCII, so each distinct cell is measured once.
  const measured = new Map<string, number>();
  const cells = rows.map((row) => row.map(plain));
  for (const row of cells) {
    for (const [column, cell] of row.entries()) {
      if (cell.length > 4 * COLUMNS) return undefined;
      const columns = measured.get(cell) ?? columnsOf(cell);
      measured.set(cell, columns);
      widths[column] = Math.max(widths[column] ?? 0, columns);
      if (widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) > COLUMNS) return undefined;
    }
  }
  const pad = (cell: string, column: number) => {
    const fill = ' '.repeat((widths[column] ?? 0) - (measured.get(cell) ?? 0));
    return /^-+:$/.test(rule[column] ?? '') ? fill + cell : cell + fill;
  };
  const lines = cells.map((row) => row.map(pad).join(GAP).trimEnd());
  return ['```', ...lines.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)).join(GAP)), '```'];
}

function records(heading: string[], rows: string[][]): string[] {
  const labels = heading.map((label) => (label ? `${clip(plain(label), LABEL_LENGTH)}: ` : ''));
  return rows.flatMap(([first = '', ...rest]) => [
    `**${`${labels[0] ?? ''}${first.replaceAll('**', '')}`.trim() || '—'}**`,
    ...rest.flatMap((cell, index) => (cell ? [`- ${labels[index + 1] ?? ''}${cell}`] : [])),
  ]);
}

/** Rewrites Markdown tables, which Discord does not draw: aligned when they fit a phone, else as one record a row. */
export function flattenTables(text: string): string {
  if (!text.includes('|')) return text;
  const lines = text.split('\n');
  const result: string[] = [];
  const isRow = (line = '') => line.includes('|') && !line.includes('```');
  let inCode = false;
  for (let index = 0; index < lines.length;) {
    const [line = '', rule = ''] = lines.slice(index, index + 2);
    if (inCode || !isRow(line) || !isRule(rule, line) || !isRow(lines[index + 2])) {
      if (line.split('```').length % 2 === 0) inCode = !inCode;
      result.push(line);
      index++;
      continue;
    }
    const rows: string[][] = [];
    for (index += 2; isRow(lines[index]); index++) rows.push(cellsOf(lines[index] ?? ''));
    const heading = cellsOf(line);
    result.push((aligned([heading, ...rows], cellsOf(rule)) ?? records(heading, rows)).join('\n'));
  }
  return result.join('\n');
}
