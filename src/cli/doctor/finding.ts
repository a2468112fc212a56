/** The result of one check. A `note` is worth knowing and is no fault; `unknown` means that nothing was learnt. */
export type Finding = { status: 'ok' | 'note' | 'fail' | 'unknown'; title: string; detail: string };

/** The ways to report on one thing. */
export function about(title: string) {
  const as = (status: Finding['status']) => (detail: string) => ({ status, title, detail });
  return { ok: as('ok'), note: as('note'), fail: as('fail'), unknown: as('unknown') };
}
