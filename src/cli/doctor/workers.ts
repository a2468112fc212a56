import { about, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** Whether Redis can be used, which workers are online, and which labels have none. Nothing on a single machine. */
export async function checkWorkers({ words, env, config }: Subject): Promise<Finding[]> {
  if (!env.BANTO_REDIS_URL) return [];
  const report = about(words.titles.workers);
  if (!config?.redis) return [report.unknown(words.needs(words.titles.settings))];
  const { rollCall } = await import('../../workers/workers.ts');
  const online = await rollCall(config.redis).catch((error: NodeJS.ErrnoException) => error.message || `${error.code}`);
  if (typeof online === 'string') return [report.fail(words.noRedis(online))];
  const needed = new Set(Object.values(config.resources).flatMap(({ on }) => on ?? []));
  const unmanned = [...needed].filter((label) => !online.some((worker) => worker.label === label));
  const findings = [
    ...online.map(({ label, name, sandboxed }) => report.ok(words.workerOnline(label, name, sandboxed))),
    ...unmanned.map((label) => report.note(words.noWorkerFor(label))),
  ];
  return findings.length > 0 ? findings : [report.note(words.noWorkers)];
}
