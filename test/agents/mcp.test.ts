import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mcpNeeds } from '../../src/agents/mcp.ts';
import { put, temporary } from './fixture.ts';

test('MCP servers need the files that they name and their loopback ports, but no folder', async () => {
  const folder = temporary();
  const script = put(join(folder, 'server.js'), '');
  const servers = {
    local: { command: 'node', args: [script, folder, join(folder, 'missing')] },
    app: { type: 'http', url: 'http://localhost:8765/mcp' },
    remote: { type: 'http', url: 'https://tools.test:8443/mcp' },
    broken: null,
  };
  expect(await mcpNeeds(servers)).toEqual({ programs: [script], ports: [8765] });
});
