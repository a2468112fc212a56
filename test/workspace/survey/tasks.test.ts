import { expect, test } from 'vitest';
import { workspaceWith } from './support.ts';

const scripts = {
  prebuild: 'node feed.js',
  build: 'npm run map && echo > build.log',
  map: 'echo > map.xml',
  draw: 'open -a Illustrator',
};
const SITE = { 'site/package.json': JSON.stringify({ scripts }, null, 2), 'site/feed.js': "writeFile('feed.xml', s)" };
const BUILT = ['site/build.log', 'site/feed.xml', 'site/map.xml'];

test.each([
  ['Run `npm --prefix site run build`.', {}, BUILT],
  ['site/ で npm run build を実行して', {}, BUILT],
  ['Run npm run build.', { scans: ['site/'] }, BUILT],
  ['Run `cd site && yarn draw`.', {}, ['resource design']],
  ['Run `npm install` and npm test.', {}, []],
])('%s', async (prompt, job, expected) => {
  expect(await workspaceWith(SITE).found(prompt, job)).toEqual(expected);
});

const MAKEFILE = `OUT := build # not tracked
PAGES = $(OUT)/a.html \\
  $(OUT)/b.html
.PHONY: all
all: $(PAGES)
$(OUT)/%.html: src/%.md
\t@pandoc $< > $@
thumbs: $(patsubst img/%,small/%,$(wildcard img/*))
small/%: img/%
\tconvert $< $@
again: again
\t$(MAKE) thumbs; echo > $$HOME/Desktop/$(NAME)
`;

test.each([
  ['Run `make`.', ['build/a.html @ Makefile:7', 'build/b.html @ Makefile:7']],
  ['Run make thumbs.', ['small/ @ Makefile:10']],
  ['Run `make again`.', ['~/Desktop/ @ Makefile:12', 'small/ @ Makefile:10']],
  ['Please make thumbs by hand.', []],
])('%s', async (prompt, expected) => {
  expect(await workspaceWith({ Makefile: MAKEFILE }).located(prompt)).toEqual(expected);
});
