// An agent CLI at its smallest, for `backend: command`: it reads a prompt, calls the model at MODEL_URL with MODEL_KEY,
// runs the shell commands that it is asked to, and prints the last reply.
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');

const [, ...parts] = readFileSync(0, 'utf8').split(/^\[(system|user|assistant)\]\n/m);
const [{ content: system }, ...messages] = parts.flatMap((role, index) =>
  index % 2 ? [] : { role, content: parts[index + 1].trimEnd() },
);

async function converse() {
  const response = await fetch(`${process.env.MODEL_URL}/v1/messages`, {
    method: 'POST',
    headers: { 'x-goog-api-key': process.env.MODEL_KEY },
    body: JSON.stringify({ model: 'stand-in', system, messages }),
  });
  const { content, error } = await response.json();
  if (error) throw new Error(error.message);
  const call = content.find(({ type }) => type === 'tool_use');
  if (!call) return console.log(content[0].text);
  const { stdout } = spawnSync('/bin/sh', ['-c', `exec 2>&1\n${call.input.command}`], { encoding: 'utf8' });
  const result = { type: 'tool_result', tool_use_id: call.id, content: stdout.trimEnd() };
  messages.push({ role: 'assistant', content }, { role: 'user', content: [result] });
  return converse();
}

converse().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
