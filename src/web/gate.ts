import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type Level, LEVELS, Refused, type Route } from './http.ts';
import type { Keys } from './keys.ts';

const COOKIE_SECONDS = 90 * 24 * 60 * 60;

const OPEN_THE_LINK = 'Open the link that `banto start` printed.\n`banto start` が表示したリンクから開いてください。';

const same = (given: unknown, secret: string) =>
  typeof given === 'string' && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));

/**
 * Decides who is calling. A browser sends its cookies to every port of a host, so another local server may learn this
 * one. Acting as the owner therefore also takes a proof, which the page keeps in storage that only its own port can read.
 */
export function createGate({ token, key }: Keys, port: number) {
  const derived = (use: string) => createHmac('sha256', key).update(`${use} ${port}`).digest('hex');
  const [cookie, proof] = [`banto-${port}=${derived('cookie')}`, derived('proof')];
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);

  function levelOf({ headers }: IncomingMessage): Level {
    if (headers.cookie?.split(';').some((each) => same(each.trim(), cookie)))
      return same(headers['x-banto-proof'], proof) ? 'page' : 'browser';
    return same(/^Bearer +(.+)/i.exec(headers.authorization ?? '')?.[1], token) ? 'script' : 'anyone';
  }

  return {
    /** Throws unless the request is meant for this server, comes from no other site, and has what it needs. */
    admit(request: IncomingMessage, needs: Level): void {
      const { host = '', origin } = request.headers;
      if (!hosts.includes(host.toLowerCase())) throw new Refused(403, `The Host must be ${hosts.join(' or ')}.`);
      if (origin !== undefined && origin !== `http://${host}`)
        throw new Refused(403, 'Requests from another Origin are not taken.');
      if (LEVELS.indexOf(levelOf(request)) >= LEVELS.indexOf(needs)) return;
      throw new Refused(401, needs === 'script' ? 'Send "Authorization: Bearer <BANTO_API_TOKEN>".' : OPEN_THE_LINK);
    },

    /** The printed link. It redirects, which takes the key out of the address bar. */
    entrance: {
      method: 'GET',
      path: /^\/open$/,
      needs: 'anyone',
      serve({ url, response }) {
        if (!same(url.searchParams.get('key'), key)) throw new Refused(401, OPEN_THE_LINK);
        const attributes = `Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Strict`;
        response.writeHead(303, { 'set-cookie': `${cookie}; ${attributes}`, location: `/#proof=${proof}` }).end();
      },
    } satisfies Route,
  };
}
