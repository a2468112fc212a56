import { say } from '../src/cards/compose.ts';
import { define } from './parts/define.ts';

export const help = define('help', {}, ({ commands, lang }, { words }) => {
  const lines = commands.map(({ name, options, description }) => {
    const usage = options.map((option) => (option.required ? ` ${option.name}` : ` [${option.name}]`)).join('');
    return `- \`/${name}${usage}\` ${description[lang]}`;
  });
  return say(...words.help.intro, ...lines);
});
