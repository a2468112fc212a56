import type { Notice, NoticeOf } from '../../core/post/notice.ts';
import type { Message } from '../message.ts';
import type { View } from '../view.ts';

/** What each answer to a card does, in a few words. */
export type Legend = { yes: string; no?: string; always?: string };

/** A notice in words. A card has a legend. */
export type Rendered = Message & { legend?: Legend };

/** The functions that give words to some kinds of notice. */
export type Renderers<K extends Notice['kind']> = { [P in K]: (notice: NoticeOf<P>, view: View) => Rendered };
