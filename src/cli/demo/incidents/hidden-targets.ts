import type { Incident, Take, Translate } from '../script.ts';

const SHEET = '1q7Tea4Px9Km2VdR8sLw3Zb6Hn5Yc0GeDemoSheet000';
const LOG = 'desktop/log.md';

const SYNC = `import gspread

SHEET_ID = "${SHEET}"
tab = gspread.service_account().open_by_key(SHEET_ID).worksheet("Stock")
tab.append_row(["sencha", 12])
`;

/** Two jobs share a sheet that only a script names, and a file on the desktop. */
export function hiddenTargets(t: Translate): Incident {
  const request = t('Bring the stock and the orders up to date.', '在庫と注文を最新にして。');
  const spawn = [
    { id: 'stock', prompt: t('Count the stock, then run scripts/sync.py', '在庫を数えて scripts/sync.py を実行する') },
    {
      id: 'orders',
      prompt: t('Add up the orders, then run scripts/sync.py', '注文を集計して scripts/sync.py を実行する'),
    },
  ];
  const logging = (job: string): Take => ({
    says: t(
      'My line is for the log. The demo has no network, so I left the sheet alone.',
      'ログに 1 行足します。デモにはネットワークがないので、シートには触れていません。',
    ),
    does: { append_files: [{ path: LOG, content: `- ${job}\n` }] },
  });
  return {
    title: t('Targets that nobody declared', '誰も申告していない書き込み先'),
    before: t(
      'A sheet’s id and tab sat inside a script, and in no agent’s definition. And everyone wrote to the Desktop. This Brain will declare neither: see what the card finds.',
      'シートの ID とタブ名はスクリプトの中にあり、どのエージェントの定義にもありませんでした。しかも全員がデスクトップに書いていました。この Brain もどちらも申告しません。カードが何を見つけるかご覧ください。',
    ),
    after: t(
      'Banto read the script, found the sheet, and ran the two jobs in turn. The card calls the sheet “only declared”, because Banto cannot guard a remote one. The runtime did the appends, so no line was lost.',
      'Banto はスクリプトを読んでシートを見つけ、2 つのジョブを順番に動かしました。外部のシートは保護できないため、カードにもそう明記されます。追記はランタイムが行うので、行は失われません。',
    ),
    files: { 'scripts/sync.py': SYNC, [LOG]: '- owner\n' },
    request,
    brain: [{ hears: [request], says: t('I propose two jobs.', '2 件のジョブを提案します。'), does: { spawn } }],
    jobs: { stock: logging('stock'), orders: logging('orders') },
    checks({ notices, inTurn, file }) {
      const inventory = notices('plan')[0]?.inventory;
      const found = inventory?.rows.flatMap((row) => row.found) ?? [];
      return [
        [
          t('The sheet and its tab were found in scripts/sync.py', 'scripts/sync.py からシートとタブが見つかった'),
          found.some((each) => each.kind === 'sheet' && each.sheet.id === SHEET && each.sheet.tab === 'Stock'),
        ],
        [
          t('The desktop was in the inventory', 'デスクトップが一覧に載った'),
          inventory?.shared.includes('desktop') === true,
        ],
        [t('The two jobs ran in turn', '2 つのジョブは順番に動いた'), inTurn('stock', 'orders')],
        [t(`${LOG} has all three lines`, `${LOG} に 3 行すべてがある`), file(LOG) === '- owner\n- stock\n- orders\n'],
      ];
    },
  };
}
