import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Route } from './http.ts';
import { activeThreads } from './threads.ts';
import { wireChannel } from './wire.ts';
import type { World } from './world.ts';

const MESSAGE_CONTENT = 1 << 15;
const INTENT_OF = [
  [/^MESSAGE_REACTION/, 1 << 10],
  [/^MESSAGE/, 1 << 9],
  [/^(GUILD|THREAD)/, 1],
] as const;

type Session = { id: string; intents: number; sent: string[]; socket?: WebSocket };

/** The gateway: one session at a time, which can be resumed until it is invalidated. */
export function createGateway(world: World, heartbeatMs: number) {
  const sockets = new WebSocketServer({ noServer: true });
  const deaf = new WeakSet<WebSocket>();
  const url = () => world.origin.replace('http', 'ws');
  let session: Session | undefined;

  const controls = {
    identifies: 0,
    resumes: 0,
    /** Connection attempts, refused ones too. */
    attempts: 0,
    /** While false, new connections are refused. */
    reachable: true,
    /** While false, asking for Message Content ends in 4014. */
    messageContent: true,
    /** What is left of the day's 1,000 identifies, and the milliseconds until they are restored. */
    allowance: { remaining: 1000, reset_after: 86_400_000 },
    connected: () => session?.socket !== undefined,
    /** Cuts the connection, or closes it with `code`. Without `resume` the events that follow are lost. */
    drop({ resume = true, code }: { resume?: boolean; code?: number } = {}) {
      if (session) session.socket = undefined;
      if (!resume) session = undefined;
      for (const socket of sockets.clients) {
        if (code) socket.close(code);
        else socket.terminate();
      }
    },
    /** The open connection stays open, but acknowledges no heartbeat and carries no event. */
    stopAcknowledging() {
      for (const socket of sockets.clients) deaf.add(socket);
    },
  };

  function send(t: string, d: object) {
    const needed = INTENT_OF.find(([pattern]) => pattern.test(t))?.[1];
    if (!session || (needed && !(session.intents & needed))) return;
    const packet = JSON.stringify({ op: 0, t, s: session.sent.length + 1, d });
    session.sent.push(packet);
    if (session.socket && !deaf.has(session.socket)) session.socket.send(packet);
  }

  function identify(socket: WebSocket, { token, intents }) {
    controls.identifies++;
    controls.allowance.remaining--;
    if (token !== world.token) return socket.close(4004);
    if (intents & MESSAGE_CONTENT && !controls.messageContent) return socket.close(4014);
    session = { id: randomUUID(), intents, sent: [], socket };
    const { bot } = world.users;
    send('READY', {
      v: 10,
      user: bot,
      application: { id: bot.id, flags: 1 << 19 },
      guilds: [{ id: world.guild, unavailable: true }],
      session_id: session.id,
      resume_gateway_url: url(),
    });
    const channels = [...world.channels.values()].filter(({ parent }) => !parent).map((c) => wireChannel(world, c));
    send('GUILD_CREATE', { id: world.guild, name: 'Shop', channels, threads: activeThreads(world), roles: [] });
  }

  function resume(socket: WebSocket, { session_id, seq }) {
    if (!session || session.id !== session_id) return socket.send(JSON.stringify({ op: 9, d: false }));
    controls.resumes++;
    session.socket = socket;
    for (const packet of session.sent.slice(seq)) socket.send(packet);
    send('RESUMED', {});
  }

  function accept(socket: WebSocket) {
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: heartbeatMs } }));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      if (session?.socket === socket) session.socket = undefined;
      world.events.emit('change');
    });
    socket.on('message', (data: Buffer) => {
      const { op, d } = JSON.parse(data.toString());
      if (op === 1 && !deaf.has(socket)) socket.send(JSON.stringify({ op: 11 }));
      if (op === 2) identify(socket, d);
      if (op === 6) resume(socket, d);
      world.events.emit('change');
    });
  }

  function attach(server: Server) {
    server.on('upgrade', (request, socket, head) => {
      controls.attempts++;
      if (controls.reachable) sockets.handleUpgrade(request, socket, head, accept);
      else socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
      world.events.emit('change');
    });
  }

  world.events.on('dispatch', send);
  const limit = () => ({ total: 1000, max_concurrency: 1, ...controls.allowance });
  const routes: Route[] = [['GET', '/gateway/bot', () => ({ url: url(), shards: 1, session_start_limit: limit() })]];
  return { controls, routes, attach };
}
