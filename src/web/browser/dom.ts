export type Child = Node | string | false | undefined | Child[];

type Attributes = { onclick?: () => void; [name: string]: string | number | boolean | undefined | (() => void) };

const nodesOf = (child: Child): Node[] =>
  Array.isArray(child) ? child.flatMap(nodesOf) : !child ? [] : [typeof child === 'string' ? new Text(child) : child];

function filled<E extends HTMLElement | SVGElement>(element: E, { onclick, ...rest }: Attributes, children: Child): E {
  if (onclick) element.onclick = onclick;
  for (const [name, value] of Object.entries(rest))
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/** Makes an element. A string among its children is always text. */
export const h = <K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes, ...children: Child[]) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** The element of `index.html` with that id. */
export function part<K extends keyof HTMLElementTagNameMap = 'div'>(id: string): HTMLElementTagNameMap[K] {
  return document.getElementById(id) as HTMLElementTagNameMap[K];
}

/** Has a screen reader say something. */
export function readOut(text: string): void {
  const news = part('news');
  news.append(h('p', {}, text));
  if (news.children.length > 5) news.firstChild?.remove();
}

export const code = (text: string) => h('code', {}, text);

/** A table with a heading over each column. The first cell of a row is its heading. */
export function table(name: string, caption: string, columns: string[], rows: Child[][]): HTMLElement {
  const cell = (content: Child, place: number) =>
    place === 0 ? h('th', { scope: 'row' }, content) : h('td', { 'data-column': columns[place] }, content);
  return h(
    'table',
    { class: name },
    h('caption', {}, caption),
    h(
      'thead',
      {},
      h(
        'tr',
        {},
        columns.map((column) => h('th', { scope: 'col' }, column)),
      ),
    ),
    h(
      'tbody',
      {},
      rows.map((row) => h('tr', {}, row.map(cell))),
    ),
  );
}

const keyOf = (node: Node) => (node instanceof Element ? node.getAttribute('data-key') : null);

/** Makes a node like another, in place, so that focus, a selection and a click in progress survive. */
export function patch(node: Node, like: Node): Node {
  if (node.nodeName !== like.nodeName) return like;
  if (!(node instanceof Element && like instanceof Element)) {
    if (node.nodeValue !== like.nodeValue) node.nodeValue = like.nodeValue;
    return node;
  }
  // Whether a <details> is open is the reader's choice.
  for (const name of node.getAttributeNames())
    if (name !== 'open' && !like.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of like.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  if (node instanceof HTMLElement && like instanceof HTMLElement) node.onclick = like.onclick;
  fill(node, [...like.childNodes]);
  return node;
}

/** Gives an element these children, changing as little as it can. They are matched by `data-key`, or else in order. */
export function fill(parent: Element, ...children: Child[]): void {
  const present = [...parent.childNodes];
  const byKey = new Map(present.map((node) => [keyOf(node), node]));
  const unkeyed = present.filter((node) => keyOf(node) === null);
  const wanted = new Set(
    nodesOf(children).map((node) => {
      const match = keyOf(node) === null ? unkeyed.shift() : byKey.get(keyOf(node));
      return match && match !== node ? patch(match, node) : node;
    }),
  );
  for (const node of present) if (!wanted.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
