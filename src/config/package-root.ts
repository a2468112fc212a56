import { findPackageJSON } from 'node:module';
import { dirname } from 'node:path';

/** The folder of Banto's own package. */
export const packageRoot = dirname(findPackageJSON(import.meta.url) ?? '');
