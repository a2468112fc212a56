import { designApp } from './design-app.ts';
import { grandchild } from './grandchild.ts';
import { hiddenTargets } from './hidden-targets.ts';
import { missingFiles } from './missing-files.ts';
import { overseer } from './overseer.ts';
import { saidNotDone } from './said-not-done.ts';
import { tidying } from './tidying.ts';

/** The incidents, in the order in which they are played. */
export const INCIDENTS = [saidNotDone, overseer, tidying, hiddenTargets, grandchild, designApp, missingFiles];
