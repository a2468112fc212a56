import { z } from 'zod';
import { actionSchemas, ALLOWED, type Speaker } from './actions.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** The reply format as an agent reads it, made from the schemas that check its replies. `on` is left out unless `remote`. */
export function describeFormat(speaker: Speaker, remote = false): string {
  const actions = ALLOWED[speaker].map((name) => {
    const schema = z.toJSONSchema(actionSchemas[name]);
    if (!remote) delete entryOf(schema)?.properties?.on;
    return [`"${name}": ${shape(schema)}`, `  ${schema.description}`, ...fieldNotes(schema)].join('\n');
  });
  return `# Reply format

---RESPONSE---
Prose for people.
---ACTIONS---
{}
---END---

ACTIONS is one JSON object, {} when there is nothing to do. Only the JSON acts: saying that you do something does nothing, and the runtime checks your prose against it. Its keys ("?" marks an optional field):

${actions.join('\n')}`;
}

const entryOf = (schema: Schema): Schema | undefined =>
  typeof schema.items === 'object' && !Array.isArray(schema.items) ? schema.items : undefined;

const fieldsOf = (schema: Schema | undefined): [string, Schema][] =>
  Object.entries(schema?.properties ?? {}).flatMap(([name, field]) =>
    typeof field === 'object' ? [[name, field]] : [],
  );

function shape(schema: Schema): string {
  const entry = entryOf(schema);
  if (entry) return `[${shape(entry)}]`;
  if (schema.type !== 'object') return schema.type === 'boolean' ? 'true' : '"…"';
  const fields = fieldsOf(schema).map(
    ([name, field]) => `"${name}"${schema.required?.includes(name) ? '' : '?'}: ${shape(field)}`,
  );
  return `{${fields.join(', ')}}`;
}

const fieldNotes = (schema: Schema): string[] =>
  fieldsOf(entryOf(schema)).flatMap(([name, { description }]) => (description ? [`  ${name}: ${description}`] : []));
