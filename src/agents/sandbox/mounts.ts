import { join, relative } from 'node:path';
import type { View } from '../../host/ports/workspace.ts';
import { containsPath } from './paths.ts';
import type { Revealed } from './reveal.ts';

/** Bubblewrap's arguments for a read-only system with `hidden` emptied and the rest put in. Sources are real paths. */
export function mountArguments(hidden: string[], folders: View['folders'], revealed: Revealed[]): string[] {
  const args = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];
  const layers: { target: string; empty: boolean }[] = [];
  const topAt = (path: string) => layers.findLast(({ target }) => containsPath(target, path));

  function hide(target: string) {
    args.push('--tmpfs', target);
    layers.push({ target, empty: true });
  }

  function mount(flag: string, source: string, target: string) {
    args.push(flag, source, target);
    layers.push({ target, empty: false });
    // A workspace may have Banto's own folder inside it.
    for (const inner of outermostFirst(hidden)) {
      if (inner !== source && containsPath(source, inner)) hide(join(target, relative(source, inner)));
    }
  }

  for (const folder of outermostFirst(hidden)) hide(folder);
  for (const { source, target, writable } of folders) mount(writable ? '--bind' : '--ro-bind', source, target);
  for (const path of outermostFirst(revealed.flatMap(({ paths }) => [...paths]))) {
    if (topAt(path)?.empty) mount('--ro-bind-try', path, path);
  }
  for (const [at, to] of new Map(revealed.flatMap(({ links }) => [...links]))) {
    // Where something is mounted at or below the link's own path, it is already a folder.
    if (topAt(at)?.empty && !layers.some(({ target }) => containsPath(at, target))) args.push('--symlink', to, at);
  }
  // A write to a hidden place should fail, not seem to work and then vanish. Only /tmp is there to be thrown away.
  for (const layer of layers) {
    if (layer.empty && layer.target !== '/tmp' && topAt(layer.target) === layer)
      args.push('--remount-ro', layer.target);
  }
  return args;
}

const outermostFirst = (paths: string[]) => paths.toSorted((a, b) => a.length - b.length);
