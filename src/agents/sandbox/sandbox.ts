import type { View } from '../../host/ports/workspace.ts';
import type { Child } from '../process/launch.ts';

/** All that a confined command may reach, beyond the system's own files and the programs on the `PATH`. */
export type Cell = {
  view: View;
  network: boolean;
  /** Banto's own folders for this run, read-only. */
  files: string[];
  /** Programs that it must be able to run, wherever they are installed. */
  programs: string[];
  sockets: string[];
  /** Ports of the host's loopback. */
  ports: number[];
};

/** One way to confine a command. `start` rejects when the cell can't be built. */
export type Sandbox = { start(command: string[], env: Record<string, string>, cell: Cell): Promise<Child> };

/** What every sandbox is built from. */
export type SandboxOptions = {
  /** Real paths of the folders that no job may see. */
  hidden: string[];
  searchPath: string | undefined;
  scratch: string;
};

/** A cell with nothing in it but the view. */
export const bareCell = (view: View): Cell => ({
  view,
  network: false,
  files: [],
  programs: [],
  sockets: [],
  ports: [],
});
