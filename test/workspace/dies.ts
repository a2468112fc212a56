// Makes one call on a workspace, and is killed just before its nth change to the disk or start of a program.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { createWorkspace } from '../../src/workspace/workspace.ts';

const { options, method, args, only, nth } = JSON.parse(process.argv[2]);
const workspace = await createWorkspace(options);
const handle = await fs.promises.open(import.meta.filename);
await handle.close();

let count = 0;
function countCalls(owner: object, names: string[]): void {
  for (const name of names) {
    const real = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: unknown, ...given: unknown[]) {
      if (++count === nth) process.kill(process.pid, 'SIGKILL');
      return real.apply(this, given);
    });
  }
}
if (only !== 'programs') {
  countCalls(fs.promises, ['link', 'mkdir', 'rename', 'rm', 'rmdir', 'unlink', 'writeFile']);
  countCalls(fs, ['appendFileSync', 'fchmodSync', 'ftruncateSync', 'renameSync', 'symlinkSync', 'unlinkSync']);
  countCalls(Object.getPrototypeOf(handle), ['write', 'writeFile', 'appendFile']);
}
countCalls(childProcess, ['execFile']);
syncBuiltinESMExports();

await Reflect.get(workspace, method)(...args);
