import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { invalid } from './world.ts';

const file = process.env.DISCORD_OPENAPI;
let ajv: Ajv2020 | undefined;

function load(path: string) {
  const formats = { snowflake: /^(0|[1-9]\d*)$/, nonce: true, uri: (text: string) => URL.canParse(text) } as const;
  const loaded = new Ajv2020({ strict: false, validateSchema: false, logger: false, inlineRefs: false, formats });
  return loaded.addSchema(JSON.parse(readFileSync(path, 'utf8')), 'discord');
}

/** Checks a body against Discord's OpenAPI file, when DISCORD_OPENAPI names one. */
export function checkBody(method: string, template: string, body: unknown) {
  if (!file) return;
  ajv ??= load(file);
  const path = encodeURIComponent(template.replaceAll('/', '~1'));
  const validate = ajv.getSchema(
    `discord#/paths/${path}/${method.toLowerCase()}/requestBody/content/application~1json/schema`,
  );
  if (!validate) invalid(`${method} ${template} takes no body`);
  if (!validate(body)) invalid(ajv.errorsText(validate.errors));
}
