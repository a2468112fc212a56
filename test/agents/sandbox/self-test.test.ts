import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { needBubblewrap } from '../../support/sandbox.ts';
import { put, setUp, temporary } from '../fixture.ts';

async function statusWith(bwrap: string) {
  const bin = temporary();
  put(join(bin, 'bwrap'), `#!/bin/bash\nPATH=/usr/bin:/bin\n${bwrap}`);
  return (await setUp(undefined, { inherited: { PATH: bin } })).agents.sandbox;
}

test.for([
  [
    'is refused namespaces',
    'echo "setting up uid map: Permission denied" >&2; exit 1',
    /Permission denied.*AppArmor.*seccomp/,
  ],
  ['runs nothing', 'exit 0', /did not finish/],
  ['confines nothing', 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', /wrote outside/],
])('a bubblewrap that %s does not count', async ([, bwrap, why]) => {
  expect(await statusWith(bwrap)).toEqual({ kind: 'none', why: expect.stringMatching(why) });
});

describe('with bubblewrap', () => {
  beforeEach(needBubblewrap);

  test.for([
    ['leaves the network open', 'exec bwrap "${@/--unshare-net/--unshare-uts}"', /loopback/],
    [
      'hides nothing',
      'for a; do [[ $a = --tmpfs || $a = --remount-ro ]] && a=--dir; all+=("$a"); done; exec bwrap "${all[@]}"',
      /hidden folder/,
    ],
    ['mounts the stage read-only', 'exec bwrap "${@/#--bind/--ro-bind}"', /own stage/],
  ])('a bubblewrap that %s does not count', async ([, bwrap, why]) => {
    expect(await statusWith(bwrap)).toEqual({ kind: 'none', why: expect.stringMatching(why) });
  });
});
