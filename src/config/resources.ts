import type { Access } from '../host/ports/agents.ts';
import type { BantoYaml } from './banto-yaml.ts';
import { agentVariables, type Env, OWN_SECRETS } from './env.ts';
import { absolute, type Bases } from './folders.ts';
import { secretsIn, secretsInUrl } from './secrets.ts';

/** `on` is the label of the workers that have it. `unset` are its variables that this machine lacks. */
export type Resource = { exclusive: boolean; mentions: string[]; access: Access; on?: string; unset?: string[] };

type Written = BantoYaml['resources'];

/** The variables of resources that are unset, or that could not be kept to their holder. */
export function resourceFaults(resources: Written, env: Env): string[] {
  const { agentEnv, inherited } = agentVariables(env);
  const faultOf = (key: string, isHere: boolean) => {
    if (!/^[a-z_]\w*$/i.test(key)) return 'must list names only, such as [DESIGN_TOKEN]. Put the values in .env.';
    if (OWN_SECRETS.includes(key)) return `names ${key}, one of Banto's own secrets. Remove it.`;
    if (key.startsWith('AGENT_') || key in agentEnv || key in inherited) {
      return `names ${key}, which every agent is given. Remove it here, or set it only without AGENT_.`;
    }
    return key in env || !isHere ? undefined : `names ${key}, which is not set. Add ${key}=… to .env.`;
  };
  return Object.entries(resources).flatMap(([name, resource]) =>
    resource.env
      .flatMap((key) => faultOf(key, !resource.on) ?? [])
      .map((fault) => `banto.yaml: resources.${name}.env ${fault}`),
  );
}

/** Resources with the values of their variables. */
export function resolveResources(resources: Written, env: Env, { folder, home }: Bases): Record<string, Resource> {
  return Object.fromEntries(
    Object.entries(resources).map(([name, { exclusive, mentions, mcp, ports, on, ...written }]) => {
      const values = Object.fromEntries(Object.entries(env).filter(([key]) => written.env.includes(key)));
      const sockets = written.sockets.map((socket) => absolute(socket, folder, home));
      const elsewhere = on && { on, unset: written.env.filter((key) => !(key in env)) };
      return [name, { exclusive, mentions, access: { env: values, mcp, sockets, ports }, ...elsewhere }];
    }),
  );
}

/** The secret values that resources hold. */
export function resourceSecrets(resources: Written, env: Env): string[] {
  return Object.values(resources).flatMap((resource) => [
    ...resource.env.flatMap((key) => secretsIn(key, env[key] ?? '', true)),
    ...Object.values(resource.mcp).flatMap(({ url = '', args = [], ...server }) => [
      ...Object.entries({ ...server.env, ...server.headers }).flatMap(([key, value]) => secretsIn(key, value, true)),
      ...args.flatMap((arg, index) => {
        const [, option = '', value = arg] =
          /^(-[\w-]+)[= ](.*)/.exec(arg) ?? /^(-[\w-]+) (.*)/.exec(`${args[index - 1]} ${arg}`) ?? [];
        return value.startsWith('-') ? [] : secretsIn(option, value, false);
      }),
      ...secretsInUrl(url),
    ]),
  ]);
}
