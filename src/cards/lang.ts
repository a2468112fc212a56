export type Lang = 'en' | 'ja';
