import { type Child, code, h } from './dom.ts';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';

/** The lexer is slow on some inputs, so longer text is shown plain. */
const LONGEST = 30_000;

/** Text exactly as it was written. */
export const plain = (text: string) => h('p', { class: 'plain' }, text);

/** Only web addresses become links, and one whose words are not its address names its host. */
function link(href: string, text: string, label: Child): Child {
  const url = URL.parse(href);
  if (!url || !/^https?:$/.test(url.protocol))
    return [label, text !== href && !href.startsWith('mailto:') && ` (${href})`];
  return [
    h('a', { href: url.href, target: '_blank', rel: 'noopener noreferrer' }, label),
    (text !== href || url.username !== '') && h('span', { class: 'faint' }, ` (${url.host})`),
  ];
}

const SIGNS: Record<string, string> = { '+': 'added', '-': 'removed' };

const block = ({ text, lang }: Tokens.Code) =>
  h(
    'pre',
    { tabindex: 0 },
    lang === 'diff' ? text.split(/^/m).map((line) => h('span', { class: SIGNS[line.charAt(0)] }, line)) : text,
  );

function grid({ header, rows }: Tokens.Table): Child {
  const line = (cells: Tokens.TableCell[]) =>
    h(
      'tr',
      {},
      cells.map((cell) => h(cell.header ? 'th' : 'td', { class: cell.align ?? undefined }, all(cell.tokens))),
    );
  return h(
    'div',
    { class: 'wide', tabindex: 0 },
    h('table', {}, h('thead', {}, line(header)), h('tbody', {}, rows.map(line))),
  );
}

function nodeOf(token: MarkedToken): Child {
  switch (token.type) {
    case 'space':
      return undefined;
    case 'paragraph':
      return h('p', {}, all(token.tokens));
    case 'heading':
      return h('p', { class: 'heading' }, all(token.tokens));
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return h(token.type, {}, all(token.tokens));
    case 'br':
    case 'hr':
      return h(token.type, {});
    case 'list':
      return h(token.ordered ? 'ol' : 'ul', { start: token.ordered && token.start }, all(token.items));
    case 'list_item':
      return h('li', {}, all(token.tokens));
    case 'code':
      return block(token);
    case 'codespan':
      return code(token.text);
    case 'table':
      return grid(token);
    case 'link':
      return link(token.href, token.text, all(token.tokens));
    case 'image':
      return link(token.href, token.text, token.text || token.href);
    case 'text':
      return token.tokens ? all(token.tokens) : token.text;
    case 'escape':
      return token.text;
    case 'html':
      return token.block ? plain(token.raw.trimEnd()) : token.raw;
    default:
      return token.raw;
  }
}

const all = (tokens: Token[]): Child => tokens.map((token) => nodeOf(token as MarkedToken));

/** Markdown as nodes, built from its tokens. HTML in it stays text, and it loads nothing. */
export function markdown(text: string): Child {
  try {
    return text.length > LONGEST ? plain(text) : all(new Lexer({ gfm: true, breaks: true }).lex(text));
  } catch {
    // Nesting too deep for the stack.
    return plain(text);
  }
}
