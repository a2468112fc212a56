import { z } from 'zod';
import { exitFailure, FailureError } from '../../failure.ts';
import { capture, parseLine } from '../../process/output.ts';
import type { Child } from '../../process/launch.ts';
import type { Tools } from './tools.ts';

/** The variable in which the CLI finds the stand-in for its key. */
export const KEY_VARIABLE = 'BANTO_MODEL_KEY';

/** These would load a folder's own programs, call other hosts, or go on working after the reply. */
const FEATURES_OFF = [
  ['apps', 'plugins', 'hooks', 'goals', 'memories', 'tool_suggest', 'workspace_dependencies', 'shell_snapshot'],
  ['image_generation', 'browser_use', 'computer_use', 'sleep_tool', 'model_catalog_lookup'],
  ['api_key_model_discovery', 'unbounded_connection_retries', 'enable_request_compression'],
].flat();

/** The CLI's `config.toml`. */
export function configFile(options: { url: string; catalog: string; cwd: string; tools?: Tools }): string {
  const { url, catalog, cwd, tools } = options;
  const settings = {
    model_provider: 'banto',
    'model_providers.banto.name': 'banto',
    'model_providers.banto.base_url': url,
    'model_providers.banto.wire_api': 'responses',
    'model_providers.banto.env_key': KEY_VARIABLE,
    'model_providers.banto.request_max_retries': 0,
    // These cover a refused call as well as a broken stream.
    'model_providers.banto.stream_max_retries': 2,
    model_catalog_json: catalog,
    check_for_update_on_startup: false,
    'analytics.enabled': false,
    // A folder's own settings, MCP servers, skills and instructions must not be loaded.
    [`projects.${JSON.stringify(cwd)}.trust_level`]: 'untrusted',
    project_doc_max_bytes: 0,
    'skills.include_instructions': false,
    'skills.bundled.enabled': false,
    // Its own sub-agents would be children outside Banto's sight.
    'agents.enabled': false,
    'tools.experimental_request_user_input.enabled': false,
    // It would tell a job that it may write anywhere.
    include_permissions_instructions: false,
    include_environment_context: Boolean(tools),
    // A login shell would replace the `PATH`, and the default filter would drop a resource's token.
    allow_login_shell: false,
    'shell_environment_policy.ignore_default_excludes': true,
    // With the stand-in, a script could call the model on its own.
    'shell_environment_policy.exclude': [KEY_VARIABLE],
    web_search: tools?.search ? 'live' : 'disabled',
    'features.shell_tool': Boolean(tools?.shell),
    'features.view_image': Boolean(tools?.images),
    ...Object.fromEntries(FEATURES_OFF.map((name) => [`features.${name}`, false])),
  };
  return Object.entries(settings)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join('');
}

/** The arguments with which the CLI prints what it knows of each model. */
export const LIST_MODELS = ['debug', 'models', '--bundled'];

const catalog = z.looseObject({ models: z.array(z.looseObject({})) });

/** That list with the unwanted tools taken out. Each model brings tools of its own, which no setting turns off. */
export async function narrowCatalog(listing: Child, tools: Tools | undefined): Promise<string> {
  const exit = await capture(listing, '');
  const listed = parseLine(catalog, exit.stdout);
  if (!listed) {
    const { detail } = exitFailure('Codex, asked for its models,', exit);
    throw new FailureError({ kind: 'crashed', detail: `${detail} Banto is tested with Codex 0.177.` });
  }
  const without = {
    experimental_supported_tools: [],
    supports_search_tool: false,
    ...(!tools?.patch && { apply_patch_tool_type: null }),
    ...(!tools && { tool_mode: null }),
  };
  return JSON.stringify({ ...listed, models: listed.models.map((model) => ({ ...model, ...without })) });
}
