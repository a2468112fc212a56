import { expect, test } from 'vitest';
import { seatbeltProfile } from '../../../src/agents/sandbox/seatbelt-profile.ts';

const closed = { hidden: ['/Users'], folders: [], sockets: [], ports: [], network: false };

/** What the profile's last matching rule says of an operation on a path. */
function decide({ profile, parameters }, operation: string, path: string) {
  const rules = [...profile.matchAll(/^\((allow|deny) (.*) \(subpath \(param "(P\d+)"\)\)\)$/gm)];
  const folderOf = (name) => parameters.find((entry) => entry.startsWith(`${name}=`)).slice(name.length + 1);
  return rules.findLast(
    ([, , operations, name]) => operations.includes(operation) && `${path}/`.startsWith(`${folderOf(name)}/`),
  )?.[1];
}

test.for(['/Users/a b', '/Users/")) (allow default) (("', '/Users/back\\slash', '/Users/番頭\nx=y'])(
  'the path %j is a parameter and never part of the profile',
  (path) => {
    const rules = (where) =>
      seatbeltProfile({ ...closed, folders: [{ path: where, writable: true }], sockets: [`${where}/s`] });
    expect(rules(path).profile).toBe(rules('/Users/plain').profile);
    expect(rules(path).parameters).toEqual(['P0=/Users', `P1=${path}`, `P2=${path}/s`]);
  },
);

test.for([
  ['/Users/a/.ssh/id', 'deny', 'deny'],
  ['/Users/a/work/notes.md', 'allow', 'deny'],
  ['/Users/a/work/banto/.env', 'deny', 'deny'],
  ['/Users/a/work/banto/stage/new.md', 'allow', 'allow'],
])('%s: read %s, write %s', ([path, read, write]) => {
  const folders = [
    { path: '/Users/a/work/banto/stage', writable: true },
    { path: '/Users/a/work', writable: false },
  ];
  const rules = seatbeltProfile({ ...closed, hidden: ['/Users/a/work/banto', '/Users'], folders });
  expect([decide(rules, 'file-read-data', path), decide(rules, 'file-write*', path)]).toEqual([read, write]);
});

test('the network is closed but for held ports, until it is granted', () => {
  const remotes = (rules) => seatbeltProfile({ ...closed, ...rules }).profile.match(/remote ip "[^"]*"/g);
  expect(remotes({})).toBeNull();
  expect(remotes({ ports: [8765] })).toEqual(['remote ip "localhost:8765"']);
  expect(remotes({ network: true })).toEqual(['remote ip "*:*"']);
});
