import { items } from '../pattern.ts';

// Each entry is the Japanese terms of one meaning, then the words that a job's id would use for it.
const ENTRIES = `
  調査 調べ リサーチ: research investigate survey, 分析 解析: analysis analyze, レビュー 査読: review,
    監査 点検: audit, 検証: verify validate, チェック 確認: check, テスト 試験: test, 翻訳 英訳 和訳: translate,
    校正 校閲: proofread, 執筆 下書き 草稿 原稿 ドラフト: draft write, 要約 まとめ: summary digest,
    集計: aggregate tally summary, 比較: compare, 収集: collect gather, 取得: fetch, 検索 探し: search, 抽出: extract,
    変換: convert, 生成: generate, 移行 マイグレーション: migrate, 修正: fix, 整理 掃除: cleanup organize sort,
    照合 突合 突き合わせ: reconcile match, 計測 測定 ベンチ: benchmark measure, 監視: monitor watch, 同期: sync,
    分類: classify, 予測: forecast, 見積: estimate quote, 計画 プラン: plan, 設計 デザイン: design, 実装: implement,
    文字起こし 書き起こし: transcribe, 圧縮: compress, 取り込み 取込 インポート: import, エクスポート: export,
    採点: grade score, 評価: evaluate, 学習: train, クロール 巡回: crawl, スクレイピング: scrape, ビルド: build,
    デプロイ: deploy, バックアップ: backup, リリース: release, リファクタ: refactor, スキャン: scan, レンダ: render,
    エンコード: encode, リサイズ: resize, インデックス 索引: index, 依存: dependency deps,
    脆弱性: vulnerability security, セキュリティ: security, 性能 パフォーマンス: performance, 負荷: load,
    認証 ログイン: auth login, 型: type, ログ: log, リンク: link, ライセンス: license, ドキュメント 文書 資料: docs,
    データ: data, データベース: db database, スキーマ: schema, キャッシュ: cache, エラー: error, バグ 不具合: bug,
    障害: incident outage, 証明書: cert, サイト: site, 画像 写真: image photo img, 動画: video, 音声: audio,
    字幕: subtitle caption, サムネ: thumbnail, 図: figure chart, スライド: slide deck, 記事: article post,
    ブログ: blog, 章: chapter, 構成 目次: outline, 論文 文献: paper literature, ニュース: news, メール: mail email,
    メルマガ: newsletter, 議事録: minutes, 会議: meeting, レポート 報告書: report, アンケート: survey,
    インタビュー: interview, 競合: competitor rival, 市場: market, 価格 料金 値段 相場: price, 売上: sales revenue,
    請求: invoice billing, 経費: expense, 領収書 レシート: receipt, 予算: budget, 給与: payroll, 税: tax,
    決算: closing earnings, 支払 決済: payment, 在庫: inventory stock, 注文 発注 受注: order,
    配送 発送: shipping delivery, 商品 製品: product item, カタログ: catalog, 顧客: customer client,
    問い合わせ: inquiry ticket support, 仕入 業者: vendor supplier, 契約: contract, 規約: terms policy, 特許: patent,
    法務: legal, 採用 求人: hiring recruit, 履歴書 応募: resume applicant, 候補: candidate, シフト: shift, 広告: ads,
    口コミ: review, キーワード: keyword, 旅行 旅程 出張: trip travel itinerary, ホテル 宿: hotel,
    航空券 フライト: flight, 会場: venue, 店: shop store restaurant, 物件 不動産: property listing,
    献立 メニュー: menu meal, レシピ: recipe, 天気: weather, 保険: insurance, 補助金 助成金: grant subsidy, 株: stock,
    重複: duplicate dedupe, 名簿: roster, 住所: address, 日次: daily, 週次 週報: weekly, 月次: monthly, 夜間: nightly`;

/** English words for Japanese terms, because a job that is discussed in Japanese usually has an English id. */
export const GLOSSARY: ReadonlyMap<string, string> = new Map(
  items(ENTRIES).flatMap((entry) => {
    const [terms = '', english = ''] = entry.split(': ');
    return terms.split(' ').map((term) => [term, english] as const);
  }),
);
