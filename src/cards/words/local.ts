const en = {
  console: 'An owner wrote in the console:',
  api: (source: string) => `Sent through the API by ${source}, which is not an owner:`,
  restart: (settings: string) => `Restart Banto to bring this change into force: ${settings}`,
};

const ja: typeof en = {
  console: 'オーナーがコンソールから送信しました。',
  api: (source) => `API 経由で ${source} から届きました（オーナーの発言ではありません）。`,
  restart: (settings) => `次の変更を反映するには、Banto を再起動してください：${settings}`,
};

export const local = { en, ja };
